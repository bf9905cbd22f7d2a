//! Bounded reachability over strong links, which X-chains and XY-chains share.
//!
//! Strong link i has the ends 2i and 2i + 1, each a candidate. A weak link joins two ends of one digit that see
//! each other. Every end carries a mask of the ends whose being false makes it true, so one pass over the weak
//! links lengthens all chains from 64 starts at once.

use std::collections::VecDeque;

use super::{Node, Pattern};
use crate::solver::grid::{Cell, Digit};

/// Two in every cell.
const MAX_ENDS: usize = 2 * 81;
/// An end sees at most 20 cells. With the 54 ends of one digit's strong links, there are fewer pairs than this.
const MAX_WEAK_LINKS: usize = MAX_ENDS * 20 / 2;

pub(super) type Candidate = (Cell, Digit);

pub(super) struct Graph {
    ends: [Candidate; MAX_ENDS],
    len: usize,
    /// With a spare entry, to be written before it is known to be needed.
    weak: [[u8; 2]; MAX_WEAK_LINKS + 1],
    weak_len: usize,
    by_digit: [[(u8, Cell); 81]; 9],
    by_digit_len: [u8; 9],
}

impl Graph {
    pub(super) fn new() -> Self {
        Self {
            ends: [Candidate::default(); MAX_ENDS],
            len: 0,
            weak: [[0; 2]; MAX_WEAK_LINKS + 1],
            weak_len: 0,
            by_digit: [[(0, Cell::default()); 81]; 9],
            by_digit_len: [0; 9],
        }
    }

    #[inline]
    pub(super) fn add_strong_link(&mut self, link: [Candidate; 2]) {
        for (cell, digit) in link {
            let (end, count) = (self.len as u8, usize::from(self.by_digit_len[digit.index()]));
            let (peers, mut weak_len) = (cell.peers(), self.weak_len);
            for &(other, other_cell) in &self.by_digit[digit.index()][..count] {
                self.weak[weak_len] = [other, end];
                weak_len += usize::from(peers.contains(other_cell));
            }
            self.weak_len = weak_len;
            self.by_digit[digit.index()][count] = (end, cell);
            self.by_digit_len[digit.index()] += 1;
            self.ends[self.len] = (cell, digit);
            self.len += 1;
        }
    }

    /// Visits the first and last cell of the chains that have up to `strong_links` strong links and start and
    /// end on one digit. Of a chain and its reverse it visits one.
    #[inline]
    pub(super) fn for_each_chain(&self, strong_links: usize, mut visit: impl FnMut(Digit, Cell, Cell)) {
        for base in (0..self.len).step_by(64) {
            let (mut true_if, mut of_digit) = ([0u64; MAX_ENDS], [0u64; 9]);
            for start in base..self.len.min(base + 64) {
                true_if[start ^ 1] = 1 << (start - base);
                of_digit[self.ends[start].1.index()] |= 1 << (start - base);
            }
            let mut before = [0; MAX_ENDS];
            for _ in 1..strong_links {
                before[..self.len].copy_from_slice(&true_if[..self.len]);
                for &[a, b] in &self.weak[..self.weak_len] {
                    let (a, b) = (usize::from(a), usize::from(b));
                    true_if[a ^ 1] |= before[b];
                    true_if[b ^ 1] |= before[a];
                }
                if before[..self.len] == true_if[..self.len] {
                    break;
                }
            }
            for (end, &(last, digit)) in self.ends[..self.len].iter().enumerate().skip(base) {
                let up_to_end = u64::MAX >> 63usize.saturating_sub(end - base);
                let mut starts = true_if[end] & of_digit[digit.index()] & up_to_end;
                while starts != 0 {
                    visit(digit, self.ends[base + starts.trailing_zeros() as usize].0, last);
                    starts &= starts - 1;
                }
            }
        }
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
