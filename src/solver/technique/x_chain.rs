//! X-chains and X-cycles: chains whose strong links are the two spots of a digit in a house.

use super::chains::ChainEnds;
use super::strong_links::StrongLinks;
use super::{Findings, Scope, View};
use crate::solver::grid::{Cell, Cells, Digit};
use crate::solver::simd::native::natively;

pub(crate) fn chain(position: &View, scope: Scope, findings: &mut Findings) {
    let mut search = Suppositions::new();
    for digit in position.stray_digits() {
        let victims = search.victims(position.spots(digit), scope.limit / 2);
        findings.remove_unexplained(digit, victims);
        if findings.is_explaining() {
            trace::<false>(digit, position.spots(digit), scope.limit / 2, findings);
        }
    }
}

pub(crate) fn cycle(position: &View, scope: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        natively!(|| trace::<true>(digit, position.spots(digit), scope.limit / 2, findings));
    }
}

/// Finds the chains one by one, each with its two ends.
#[inline(always)]
fn trace<const CLOSED: bool>(digit: Digit, spots: Cells, strong_links: usize, findings: &mut Findings) {
    let links = StrongLinks::distinct(spots);
    let mut ends = [Default::default(); 27];
    ends.iter_mut().zip(links.iter()).for_each(|(ends, link)| *ends = link.map(|cell| (cell, digit)));
    let graph = ChainEnds::new(&ends[..links.len()]);
    graph.for_each_chain(strong_links, |digit, first, last| {
        if !CLOSED || first.sees(last) {
            findings.remove(digit, spots & first.peers() & last.peers(), || {
                let chain = graph.shortest_chain(digit, first, last);
                if CLOSED { chain.closed() } else { chain }
            });
        }
    });
}

/// Finds what all chains remove together, which is much cheaper than finding the chains.
///
/// Suppose that a spot holds the digit. It is a victim if, through half a chain each, that rules out both ends
/// of some strong link. All spots are supposed at once, so each entry is the set of spots that rule a cell in
/// or out.
struct Suppositions {
    rule_in: [Cells; 81],
    rule_out: [Cells; 81],
}

impl Suppositions {
    #[inline]
    fn new() -> Self {
        Self { rule_in: [Cells::NONE; 81], rule_out: [Cells::NONE; 81] }
    }

    fn victims(&mut self, spots: Cells, strong_links: usize) -> Cells {
        let links = StrongLinks::by_house(spots);
        let mut linked = Cells::NONE;
        for &cell in links.as_flattened() {
            linked |= cell.alone();
            (self.rule_in[cell.index()], self.rule_out[cell.index()]) = (Cells::NONE, cell.peers());
        }
        // A chain that repeats no link in the same direction has no more than this.
        let strong_links = strong_links.min(2 * links.len());
        for _ in 0..strong_links.saturating_sub(1) / 2 {
            self.follow_strong(&links);
            self.follow_weak(linked);
        }
        let mut victims = Cells::NONE;
        for &[a, b] in links.iter() {
            victims |= self.rule_out[a.index()] & self.rule_out[b.index()];
        }
        if strong_links.is_multiple_of(2) {
            // The longest chains have a weak link in the middle, and a victim rules in both of its ends.
            self.follow_strong(&links);
            for cell in linked {
                victims |= self.rule_in[cell.index()] & self.ruling_in_any(cell.peers() & linked);
            }
        }
        victims & spots
    }

    #[inline]
    fn follow_strong(&mut self, links: &[[Cell; 2]]) {
        for &[a, b] in links {
            self.rule_in[a.index()] |= self.rule_out[b.index()];
            self.rule_in[b.index()] |= self.rule_out[a.index()];
        }
    }

    #[inline]
    fn follow_weak(&mut self, linked: Cells) {
        for cell in linked {
            let ruling_out = self.ruling_in_any(cell.peers() & linked);
            self.rule_out[cell.index()] |= ruling_out;
        }
    }

    #[inline]
    fn ruling_in_any(&self, cells: Cells) -> Cells {
        cells.into_iter().fold(Cells::NONE, |any, cell| any | self.rule_in[cell.index()])
    }
}
