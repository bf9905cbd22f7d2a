//! The networks of alternating chains.

use crate::solver::grid::{Digit, House};
use crate::solver::technique::View;
use crate::solver::technique::inference::{HOUSES_AND_CELLS, Network, UNITS, unit_of};
use crate::solver::technique::reach::take_first;

/// For a line and for a box, and a digit's places there: the ways to take them as two nodes, at least one of which is
/// a group. The unused entries are zeros.
static SPLITS: [[[[u16; 2]; 2]; 512]; 2] = {
    let mut splits = [[[[0; 2]; 2]; 512]; 2];
    let mut places = 0;
    while places < 512 {
        splits[0][places] = splits_along(&[0o007, 0o070, 0o700], places as u16);
        splits[1][places] = splits_along(&[0o007, 0o070, 0o700, 0o111, 0o222, 0o444], places as u16);
        places += 1;
    }
    splits
};

const fn splits_along(triads: &[u16], places: u16) -> [[u16; 2]; 2] {
    let mut splits = [[0; 2]; 2];
    let mut count = 0;
    let mut pair = 0;
    while pair < triads.len() * triads.len() {
        let group = places & triads[pair / triads.len()];
        let rest = places & !group;
        let beside = places & triads[pair % triads.len()];
        let other = if rest.is_power_of_two() { rest } else { beside };
        let split = if group < other { [group, other] } else { [other, group] };
        let is_known = count > 0 && is_same(splits[0], split) || count > 1 && is_same(splits[1], split);
        if group.count_ones() > 1 && rest != 0 && rest & !beside == 0 && !is_known {
            splits[count] = split;
            count += 1;
        }
        pair += 1;
    }
    splits
}

const fn is_same(a: [u16; 2], b: [u16; 2]) -> bool {
    a[0] == b[0] && a[1] == b[1]
}

/// A unit of two candidates is a strong link.
#[inline(always)]
pub(super) fn of_candidates(view: &View, room_for_groups: usize) -> Network<HOUSES_AND_CELLS> {
    // The last three candidates of each unit, in ten bits each. They count from 1, to tell them from none.
    let candidates = view.candidates();
    let mut latest = [0u32; UNITS.next_multiple_of(64)];
    for (count, candidate) in (1..).zip(&candidates.all) {
        for unit in candidate.units() {
            latest[unit] = latest[unit] << 10 | count;
        }
    }
    let mut network = Network::new(candidates, room_for_groups);
    network.strong.reserve(128 + room_for_groups);
    for units in latest.as_chunks::<64>().0 {
        // Marked first and without a branch, since which are links cannot be predicted.
        let mut links = 0;
        for (index, latest) in units.iter().enumerate() {
            links |= u64::from((1 << 10..1 << 20).contains(latest)) << index;
        }
        while links != 0 {
            let latest = units[usize::from(take_first(&mut links))];
            network.strong.push([(latest >> 10) - 1, latest % 1024 - 1]);
        }
    }
    network
}

/// Also links each group to the node that holds the rest of a house's spots.
#[inline(always)]
pub(super) fn with_groups(view: &View) -> Network<HOUSES_AND_CELLS> {
    let mut network = of_candidates(view, 128);
    let places = view.candidates().places();
    let mut found = [(Digit::default(), House::row(0), [0; 2]); 512];
    let mut len = 0;
    for digit in Digit::all() {
        for house in House::all() {
            for split in SPLITS[house.index() / 18][usize::from(places[unit_of(digit, house)]) % 512] {
                found[len % 512] = (digit, house, split);
                len += usize::from(split[0] != 0);
            }
        }
    }
    for &(digit, house, split) in &found[..len] {
        let mut ends = [0; 2];
        for (end, places) in ends.iter_mut().zip(split) {
            *end = if places.is_power_of_two() {
                view.candidates().number(house.cell(places.trailing_zeros() as usize), digit)
            } else {
                network.add_group(view, digit, house, places)
            };
        }
        network.strong.push(ends);
    }
    network
}
