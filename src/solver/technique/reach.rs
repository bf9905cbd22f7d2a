//! Bounded reachability over at most 32 strong links, which is nearly always enough, from all starts at once.
//!
//! Most ends have few neighbours, so loops over them take several at a time, needed or not: the end of so short a loop
//! cannot be predicted.

use super::chains::Candidate;

/// What `take_first` gives once a mask is empty.
pub(super) const NO_END: usize = 64;
const MOST_WEAK_LINKS: usize = 128;

/// For each end: the ends of its digit, itself and earlier ones, that start a chain to it of at most
/// `strong_links` strong links. The ends come in runs of `IN_CELL` that share a cell. `None` if there are too many.
#[inline(always)]
pub(super) fn starts<const IN_CELL: usize>(ends: &[Candidate], strong_links: usize) -> Option<[u64; NO_END]> {
    if ends.len() > NO_END {
        return None;
    }
    // Sized so that masked indices need no bounds check. They hold the ends so far.
    let (mut in_house, mut of_digit, mut alike) = ([0u64; 32], [0u64; 16], [0u64; NO_END]);
    let (mut weak, mut len) = ([[0u8; 2]; MOST_WEAK_LINKS], 0);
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
    // The two ends of a strong link carry nothing new.
    weak.get_mut(len..len + 4)?.fill([0, 1]);
    let weak = &weak.as_chunks::<4>().0[..len.div_ceil(4)];

    // Each is lengthened from the other, so it skips a length, but still holds all that are shorter.
    let [mut shorter, mut longer] = [OWN_LINK; 2];
    let (mut shorter, mut longer) = (&mut shorter, &mut longer);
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

/// Each end is true if the other end of its strong link is false.
const OWN_LINK: [u64; NO_END] = {
    let (mut starts, mut end) = ([0; NO_END], 0);
    while end < NO_END {
        starts[end] = 1 << (end ^ 1);
        end += 1;
    }
    starts
};

#[inline(always)]
pub(super) fn take_first(ends: &mut u64) -> u8 {
    let first = ends.trailing_zeros() as u8;
    *ends &= ends.wrapping_sub(1);
    first
}
