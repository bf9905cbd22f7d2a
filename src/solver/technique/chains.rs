//! Bounded reachability over strong links, which X-chains and XY-chains share.
//!
//! Strong link i has the ends 2i and 2i + 1, each a candidate. A weak link joins two ends of one digit that see
//! each other. Every end carries a mask of the ends whose being false makes it true, so one pass over the weak
//! links lengthens all chains from 64 starts at once.

use std::collections::VecDeque;

use super::reach::{self, take_first};
use super::{Node, Pattern};
use crate::solver::grid::{Cell, Digit};

pub(super) type Candidate = (Cell, Digit);

pub(super) struct ChainEnds<'a> {
    ends: &'a [Candidate],
}

impl<'a> ChainEnds<'a> {
    pub(super) fn new(strong_links: &'a [[Candidate; 2]]) -> Self {
        Self { ends: strong_links.as_flattened() }
    }

    /// Visits the first and last cell of the chains that have up to `strong_links` strong links and start and
    /// end on one digit. Of a chain and its reverse it visits one.
    #[inline(always)]
    pub(super) fn for_each_chain(&self, strong_links: usize, mut visit: impl FnMut(Digit, Cell, Cell)) {
        let Some(starts) = reach::starts::<1>(self.ends, strong_links) else {
            return self.for_each_chain_of_many(strong_links, visit);
        };
        for (&(last, digit), mut starts) in self.ends.iter().zip(starts) {
            while starts != 0 {
                visit(digit, self.ends[usize::from(take_first(&mut starts))].0, last);
            }
        }
    }

    fn for_each_chain_of_many(&self, strong_links: usize, mut visit: impl FnMut(Digit, Cell, Cell)) {
        let mut weak = Vec::with_capacity(4 * self.ends.len());
        for (b, &(cell, digit)) in self.ends.iter().enumerate() {
            let earlier =
                self.ends[..b].iter().enumerate().filter(|(_, end)| end.1 == digit && end.0.sees(cell));
            weak.extend(earlier.map(|(a, _)| (a, b)));
        }
        for base in (0..self.ends.len()).step_by(64) {
            let starts = base..self.ends.len().min(base + 64);
            let mut true_if = vec![0u64; self.ends.len()];
            starts.clone().for_each(|start| true_if[start ^ 1] = 1 << (start - base));
            lengthen(&mut true_if, &weak, strong_links);
            let mut of_digit = [0u64; 9];
            for (end, &(last, digit)) in self.ends.iter().enumerate().skip(base) {
                if starts.contains(&end) {
                    of_digit[digit.index()] |= 1 << (end - base);
                }
                let mut firsts = true_if[end] & of_digit[digit.index()];
                while firsts != 0 {
                    visit(digit, self.ends[base + usize::from(take_first(&mut firsts))].0, last);
                }
            }
        }
    }

    /// A shortest chain between two cells that [`Self::for_each_chain`] visited, the same in either order.
    pub(super) fn shortest_chain(&self, digit: Digit, a: Cell, b: Cell) -> Pattern {
        let first = (a.min(b), digit);
        let last = (a.max(b), digit);
        let ends = 0..self.ends.len();
        let mut reached = vec![false; self.ends.len()];
        let starts = ends.clone().filter(|&end| self.ends[end] == first);
        let mut paths: VecDeque<_> = starts.map(|end| vec![end, end ^ 1]).collect();
        while let Some(path) = paths.pop_front() {
            let end = path[path.len() - 1];
            let (cell, digit) = self.ends[end];
            if (cell, digit) == last {
                return Pattern::chain(path.iter().map(|&end| Node::new(self.ends[end].0, self.ends[end].1)));
            }
            if !std::mem::replace(&mut reached[end], true) {
                let next =
                    ends.clone().filter(|&next| self.ends[next].1 == digit && self.ends[next].0.sees(cell));
                paths.extend(next.map(|next| [&path[..], &[next, next ^ 1]].concat()));
            }
        }
        unreachable!("no chain joins {a} and {b} on {digit}")
    }
}

/// Grows chains of one strong link to chains of up to `strong_links`.
fn lengthen(true_if: &mut [u64], weak: &[(usize, usize)], strong_links: usize) {
    let mut before = vec![0; true_if.len()];
    for _ in 1..strong_links {
        if before == true_if {
            break;
        }
        before.copy_from_slice(true_if);
        for &(a, b) in weak {
            true_if[a ^ 1] |= before[b];
            true_if[b ^ 1] |= before[a];
        }
    }
}
