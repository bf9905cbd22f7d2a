//! XY-chains: chains whose strong links are the two candidates of a cell.

use super::chains::{Candidate, ChainEnds};
use super::reach::{self, NO_END, take_first};
use super::{Findings, Scope, View};
use crate::solver::grid::{Cells, Digit};
use crate::solver::simd::native::natively;

pub(crate) fn chain(position: &View, scope: Scope, findings: &mut Findings) {
    natively!(|| {
        let [_, several, over_two] = position.cells_with_more_than();
        let marks = position.marks();
        let mut links = [Default::default(); 81];
        let mut len = 0;
        (several - over_two).for_each(
            #[inline(always)]
            |cell| {
                let [x, y] = marks.first(cell);
                links[len] = [(cell, x), (cell, y)];
                len += 1;
            },
        );
        let ends = links[..len].as_flattened();
        match reach::starts::<2>(ends, scope.limit) {
            Some(starts) if !findings.is_explaining() => remove_victims(position, ends, &starts, findings),
            _ => trace(position, &links[..len], scope.limit, findings),
        }
    });
}

/// Finds the chains one by one.
fn trace(position: &View, links: &[[Candidate; 2]], cells: usize, findings: &mut Findings) {
    let graph = ChainEnds::new(links);
    graph.for_each_chain(cells, |z, first, last| {
        let seeing_both = position.spots(z) & first.peers() & last.peers();
        findings.remove(z, seeing_both, || graph.shortest_chain(z, first, last));
    });
}

/// Finds what all the chains to each end remove together.
#[inline(always)]
fn remove_victims(position: &View, ends: &[Candidate], starts: &[u64; NO_END], findings: &mut Findings) {
    let mut peers = [Cells::NONE; NO_END / 2 + 1];
    let mut victims = [Cells::NONE; 9];
    for (end, (&(last, z), &(mut starts))) in ends.iter().zip(starts).enumerate() {
        peers[end / 2] = last.peers();
        let mut seen = Cells::NONE;
        loop {
            (0..3).for_each(|_| seen |= peers[usize::from(take_first(&mut starts)) / 2]);
            if starts == 0 {
                break;
            }
        }
        victims[z.index()] |= seen & last.peers();
    }
    for z in Digit::all() {
        findings.remove_unexplained(z, victims[z.index()] & position.spots(z));
    }
}
