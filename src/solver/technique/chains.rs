//! Bounded reachability over strong links, which X-chains and XY-chains share.
//!
//! Strong link i has the ends 2i and 2i + 1, each a candidate. A weak link joins two ends of one digit that see
//! each other. Every end carries a mask of the ends whose being false makes it true, so one pass over the weak
//! links lengthens all chains from 64 starts at once.

use std::collections::VecDeque;

use super::worklist::work_off;
use super::{Node, Pattern};
use crate::solver::grid::{Cell, Digit};

/// Two in every cell.
const MAX_ENDS: usize = 2 * 81;
/// Each end in a cell sees at most 20 others. The 54 ends of one digit's strong links make fewer pairs still.
const MAX_WEAK_LINKS: usize = MAX_ENDS * 20 / 2;

pub(super) type Candidate = (Cell, Digit);

/// A table, to save the divisions.
static HOUSES: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::new(index).houses();
        houses[index] = [row.index() as u8, column.index() as u8, block.index() as u8];
        index += 1;
    }
    houses
};

pub(super) struct Graph {
    ends: [Candidate; MAX_ENDS],
    len: usize,
}

impl Graph {
    #[inline]
    pub(super) fn new(strong_links: impl Iterator<Item = [Candidate; 2]>) -> Self {
        let (mut ends, mut len) = ([Candidate::default(); MAX_ENDS], 0);
        for link in strong_links {
            ends[len..len + 2].copy_from_slice(&link);
            len += 2;
        }
        Self { ends, len }
    }

    /// Visits the first and last cell of the chains that have up to `strong_links` strong links and start and
    /// end on one digit. Of a chain and its reverse it visits one.
    #[inline]
    pub(super) fn for_each_chain(&self, strong_links: usize, mut visit: impl FnMut(Digit, Cell, Cell)) {
        let mut weak = [[0; 2]; MAX_WEAK_LINKS];
        let weak = self.list_weak_links(&mut weak);
        for base in (0..self.len).step_by(64) {
            let (mut true_if, mut of_digit) = ([0u64; MAX_ENDS], [0u64; 9]);
            for start in base..self.len.min(base + 64) {
                true_if[start ^ 1] = 1 << (start - base);
                of_digit[self.ends[start].1.index()] |= 1 << (start - base);
            }
            lengthen(&mut true_if[..self.len], weak, strong_links);
            let starts = |end: usize| true_if[end] & of_digit[self.ends[end].1.index()];
            self.for_each_pair(base, starts, |start, end| {
                visit(self.ends[end].1, self.ends[start].0, self.ends[end].0)
            });
        }
    }

    fn list_weak_links<'a>(&self, weak: &'a mut [[u8; 2]; MAX_WEAK_LINKS]) -> &'a [[u8; 2]] {
        let mut count = 0;
        for base in (0..self.len).step_by(64) {
            let (mut in_house, mut of_digit) = ([0u64; 32], [0u64; 9]);
            for (bit, &(cell, digit)) in self.ends[base..self.len].iter().take(64).enumerate() {
                HOUSES[cell.index()].iter().for_each(|&house| in_house[usize::from(house) % 32] |= 1 << bit);
                of_digit[digit.index()] |= 1 << bit;
            }
            let seen = |end: usize| {
                let (cell, digit) = self.ends[end];
                let [row, column, block] =
                    HOUSES[cell.index()].map(|house| in_house[usize::from(house) % 32]);
                (row | column | block) & !(row & column) & of_digit[digit.index()]
            };
            self.for_each_pair(base, seen, |a, b| {
                weak[count] = [a as u8, b as u8];
                count += 1;
            });
        }
        &weak[..count]
    }

    /// Visits the pairs of ends a ≤ b that are related. `related(b)` is a mask of the 64 ends from `base` on.
    #[inline(always)]
    fn for_each_pair(
        &self,
        base: usize,
        related: impl Fn(usize) -> u64,
        mut visit: impl FnMut(usize, usize),
    ) {
        let mut up_to_end = 0;
        let masks = (base..self.len).map(|end| {
            up_to_end = up_to_end << 1 | 1;
            let mask = related(end) & up_to_end;
            ((end, mask), mask != 0)
        });
        work_off::<_, MAX_ENDS>(masks, |(end, mask)| {
            visit(base + mask.trailing_zeros() as usize, *end);
            *mask &= *mask - 1;
            *mask != 0
        });
    }

    /// A shortest chain between two cells that [`Self::for_each_chain`] visited, the same in either order.
    pub(super) fn shortest_chain(&self, digit: Digit, a: Cell, b: Cell) -> Pattern {
        let (first, last) = ((a.min(b), digit), (a.max(b), digit));
        let mut reached = [false; MAX_ENDS];
        let starts = (0..self.len).filter(|&end| self.ends[end] == first);
        let mut paths: VecDeque<_> = starts.map(|end| vec![end, end ^ 1]).collect();
        while let Some(path) = paths.pop_front() {
            let end = path[path.len() - 1];
            let (cell, digit) = self.ends[end];
            if (cell, digit) == last {
                return Pattern::chain(path.iter().map(|&end| Node::new(self.ends[end].0, self.ends[end].1)));
            }
            if !std::mem::replace(&mut reached[end], true) {
                let next =
                    (0..self.len).filter(|&next| self.ends[next].1 == digit && self.ends[next].0.sees(cell));
                paths.extend(next.map(|next| [&path[..], &[next, next ^ 1]].concat()));
            }
        }
        unreachable!("no chain joins {a} and {b} on {digit}")
    }
}

/// Grows chains of one strong link to chains of up to `strong_links`.
fn lengthen(true_if: &mut [u64], weak: &[[u8; 2]], strong_links: usize) {
    let before = &mut [0; MAX_ENDS][..true_if.len()];
    for _ in 1..strong_links {
        if before == true_if {
            break;
        }
        before.copy_from_slice(true_if);
        for &[a, b] in weak {
            let (a, b) = (usize::from(a), usize::from(b));
            true_if[a ^ 1] |= before[b];
            true_if[b ^ 1] |= before[a];
        }
    }
}
