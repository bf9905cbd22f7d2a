//! The network of almost locked sets. Its nodes are the spots of one digit in a set, and a set lacks only one of them.

use super::subsets::{Subsets, almost_locked};
use crate::solver::grid::{Digit, House};
use crate::solver::simd::native::natively;
use crate::solver::technique::View;
use crate::solver::technique::inference::{HOUSES, Network, cells_and_sight, unit_of};

/// In place of a node's number.
const UNKNOWN: u32 = u32::MAX;
const USELESS: u32 = u32::MAX - 1;

pub(super) fn of_sets(view: &View) -> Network<HOUSES> {
    natively!(|| {
        let [_, undecided] = view.cells_with_more_than();
        let candidates = view.candidates();
        let mut network = Network::new(candidates, 512);
        let places = candidates.places();
        // For the house in hand: the node of each digit at any places, and the groups among them.
        let mut nodes = [[UNKNOWN; 512]; 9];
        let mut groups = [(Digit::default(), 0); 9 * 512];
        let mut subsets = Subsets::default();
        for house in House::all() {
            let mut spots = [0; 9];
            let mut present = [Digit::default(); 9];
            let mut digits = 0;
            for digit in Digit::all() {
                let all = places[unit_of(digit, house)];
                let nodes = &mut nodes[digit.index()];
                // No chain can use a node that sees no other spot of its digit.
                let has_rivals = view.spots(digit).meets(cells_and_sight(house, all)[1]);
                nodes[usize::from(all) % 512] = if has_rivals { UNKNOWN } else { USELESS };
                nodes[0] = USELESS;
                for place in 0..9 {
                    nodes[1 << place] = candidates.number(house.cell(place), digit);
                }
                (spots[digit.index()], present[digits % 9]) = (all, digit);
                digits += usize::from(all != 0);
            }
            let mut count = 0;
            for &subset in almost_locked(house, &spots, undecided, &mut subsets) {
                // Without a branch, which would be a matter of chance.
                let mut set = [0; 9];
                let mut size = 0;
                for &digit in &present[..digits] {
                    let places = subset & spots[digit.index()];
                    let node = &mut nodes[digit.index()][usize::from(places) % 512];
                    let is_new = *node == UNKNOWN;
                    *node = (*node).min((network.nodes + count as u32) | u32::from(is_new).wrapping_sub(1));
                    (groups[count], set[size]) = ((digit, places), *node);
                    count += usize::from(is_new);
                    size += usize::from(*node != USELESS);
                }
                network.add_set(set, size);
            }
            for &(digit, places) in &groups[..count] {
                network.add_group(view, digit, house, places);
                nodes[digit.index()][usize::from(places) % 512] = UNKNOWN;
            }
            for (nodes, all) in nodes.iter_mut().zip(spots) {
                nodes[usize::from(all) % 512] = UNKNOWN;
            }
        }
        network
    })
}
