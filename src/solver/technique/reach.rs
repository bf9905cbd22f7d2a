//! Finds which ends of strong links are joined by a chain of limited length. X-chains and XY-chains both use it.
//!
//! Strong link `i` has the ends `2i` and `2i + 1`, so `end ^ 1` is the other end. The plain algorithm is a
//! breadth-first search from each end: take it as false, so the other end is true; each end weakly linked to that
//! one is then false, and so on, one strong link in each round.
//!
//! It is made faster in four ways:
//!
//! 1. All searches run at once. Each end holds a 64-bit mask of the starts that make it true, so a round is one
//!    pass over the weak links. That allows 32 strong links, which is nearly always enough.
//! 2. The weak links come from masks of the ends in each house and of each digit, so no pairs of ends are compared.
//! 3. Loops take two or four links at a time, and pad with harmless ones. Most ends have few links, and the CPU
//!    cannot predict when so short a loop ends.
//! 4. Two arrays of masks take turns as the input and the output of a round, so nothing is copied.

use super::chains::Candidate;

/// What `take_first` gives once a mask is empty.
pub(super) const NO_END: usize = 64;
const MOST_WEAK_LINKS: usize = 128;

/// For each end, a mask of the ends that start a chain to it with at most `strong_links` strong links. A mask holds
/// only ends of the same digit, and none later than the end itself, so a chain is not repeated in reverse.
///
/// Each `IN_CELL` consecutive ends share a cell. `None` if there are too many ends or weak links.
#[inline(always)]
pub(super) fn starts<const IN_CELL: usize>(ends: &[Candidate], strong_links: usize) -> Option<[u64; NO_END]> {
    if ends.len() > NO_END {
        return None;
    }
    // List the weak links from each end to earlier ones. The masks hold the ends seen so far, and the arrays have
    // sizes that are powers of two, so that an index taken modulo the size needs no bounds check.
    let mut in_house = [0u64; 32];
    let mut of_digit = [0u64; 16];
    let mut alike = [0u64; NO_END];
    let mut weak = [[0u8; 2]; MOST_WEAK_LINKS];
    let mut len = 0;
    for (run, first) in ends.as_chunks::<IN_CELL>().0.iter().zip((0..).step_by(IN_CELL)) {
        let houses = run[0].0.houses().map(|house| house.index() % 32);
        let [row, column, block] = houses.map(|house| in_house[house]);
        houses.into_iter().for_each(|house| in_house[house] |= ((1 << IN_CELL) - 1) << first);
        let seen = (row | column | block) & if IN_CELL == 1 { !(row & column) } else { u64::MAX };
        for (end, &(_, digit)) in (first..).zip(run) {
            of_digit[digit.index() % 16] |= 1 << end;
            alike[end % NO_END] = of_digit[digit.index() % 16];
            let mut others = seen & alike[end % NO_END];
            loop {
                for _ in 0..2 {
                    let is_link = others != 0;
                    weak[len % MOST_WEAK_LINKS] = [end as u8, take_first(&mut others)];
                    len += usize::from(is_link);
                }
                if others == 0 {
                    break;
                }
            }
        }
    }
    // Pad to a multiple of four. A weak link between the two ends of one strong link changes nothing.
    weak.get_mut(len..len + 4)?.fill([0, 1]);
    let weak = &weak.as_chunks::<4>().0[..len.div_ceil(4)];

    // A round overwrites nothing: it adds to the masks from two rounds ago. That loses no chain, since each is a
    // single strong link, which both arrays start with, or extends a chain of the last round.
    let [mut shorter, mut longer] = [OWN_LINK; 2];
    let mut shorter = &mut shorter;
    let mut longer = &mut longer;
    for links in 1..strong_links {
        (shorter, longer) = (longer, shorter);
        for weak in weak {
            for [a, b] in weak.map(|link| link.map(|end| usize::from(end) % NO_END)) {
                longer[a ^ 1] |= shorter[b];
                longer[b ^ 1] |= shorter[a];
            }
        }
        if links % 8 == 0 && shorter == longer {
            break;
        }
    }
    alike.iter_mut().zip(longer).for_each(|(alike, starts)| *alike &= *starts);
    Some(alike)
}

/// The masks for chains of one strong link: each end is true if the other end is false.
const OWN_LINK: [u64; NO_END] = {
    let mut starts = [0; NO_END];
    let mut end = 0;
    while end < NO_END {
        starts[end] = 1 << (end ^ 1);
        end += 1;
    }
    starts
};

/// Removes the lowest end from a mask, and returns it.
#[inline(always)]
pub(super) fn take_first(ends: &mut u64) -> u8 {
    let first = ends.trailing_zeros() as u8;
    *ends &= ends.wrapping_sub(1);
    first
}
