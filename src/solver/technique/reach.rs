//! Bounded reachability over at most 32 strong links, which is nearly always enough, from all starts at once.
//!
//! Most ends have at most three neighbours, so loops over them take three at a time, needed or not: the end of so
//! short a loop cannot be predicted.

use super::chains::Candidate;

/// What `take_first` gives once a mask is empty.
pub(super) const NO_END: usize = 64;

/// For each end: the ends of its digit, itself and earlier ones, that start a chain to it of at most
/// `strong_links` strong links. The ends come in runs of `IN_CELL` that share a cell.
#[inline(always)]
pub(super) fn starts<const IN_CELL: usize>(ends: &[Candidate], strong_links: usize) -> [u64; NO_END] {
    // Sized so that masked indices need no bounds check.
    let (mut in_house, mut of_digit) = ([0u64; 32], [0u64; 16]);
    let cells = || ends.as_chunks::<IN_CELL>().0.iter().zip((0..).step_by(IN_CELL));
    for (run, first) in cells() {
        run[0]
            .0
            .houses()
            .iter()
            .for_each(|house| in_house[house.index() % 32] |= ((1 << IN_CELL) - 1) << first);
        run.iter().zip(first..).for_each(|(&(_, digit), end)| of_digit[digit.index() % 16] |= 1 << end);
    }

    // Each entry names an end, and three ends that make it true by being true. No end sees more than 30.
    let (mut causes, mut len) = ([[0u8; 4]; 10 * NO_END], 0);
    let (mut true_if, mut before) = ([0u64; NO_END], [0u64; 256]);
    let mut earlier_alike = [0u64; NO_END];
    for (run, first) in cells() {
        let [row, column, block] = run[0].0.houses().map(|house| in_house[house.index() % 32]);
        for (side, &(_, digit)) in run.iter().enumerate() {
            let (end, alike) = ((first + side) % NO_END, of_digit[digit.index() % 16]);
            let mut weak = (row | column | block) & !(row & column) & alike;
            earlier_alike[end] = alike & (u64::MAX >> (63 - end));
            true_if[end ^ 1] = 1 << end | if strong_links > 1 { opposites(weak) } else { 0 };
            loop {
                causes[len] =
                    [end as u8 ^ 1, take_first(&mut weak), take_first(&mut weak), take_first(&mut weak)];
                len += 1;
                if weak == 0 {
                    break;
                }
            }
        }
    }
    for links in 2..strong_links {
        before[..NO_END].copy_from_slice(&true_if);
        for &[end, a, b, c] in &causes[..len] {
            true_if[usize::from(end) % NO_END] |=
                before[usize::from(a)] | before[usize::from(b)] | before[usize::from(c)];
        }
        if links % 8 == 0 && before[..NO_END] == true_if {
            break;
        }
    }
    std::array::from_fn(|end| true_if[end] & earlier_alike[end])
}

#[inline(always)]
pub(super) fn take_first(ends: &mut u64) -> u8 {
    let first = ends.trailing_zeros() as u8;
    *ends &= ends.wrapping_sub(1);
    first
}

/// The other end of each one's strong link.
#[inline(always)]
fn opposites(ends: u64) -> u64 {
    const EVEN: u64 = u64::MAX / 3;
    (ends & EVEN) << 1 | ends >> 1 & EVEN
}
