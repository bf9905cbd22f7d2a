//! XY-chains: chains whose strong links are the two candidates of a cell.

use super::chains::{Candidate, ChainEnds};
use super::reach::{self, NO_END, take_first};
use super::{Findings, Scope, View};
use crate::solver::grid::Cells;

pub(crate) fn chain(position: &View, scope: Scope, findings: &mut Findings) {
    let [_, several, over_two] = position.cells_with_more_than();
    let (marks, mut links, mut len) = (position.marks(), [Default::default(); 81], 0);
    (several - over_two).for_each(|cell| {
        let [x, y] = marks.first(cell);
        links[len] = [(cell, x), (cell, y)];
        len += 1;
    });
    if 2 * len <= NO_END && !findings.is_explaining() {
        return remove_victims(position, &links[..len], scope.limit, findings);
    }
    let graph = ChainEnds::new(&links[..len]);
    graph.for_each_chain(scope.limit, |z, first, last| {
        let seeing_both = position.spots(z) & first.peers() & last.peers();
        findings.remove(z, seeing_both, || graph.shortest_chain(z, first, last));
    });
}

/// The same, without looking at the chains one by one.
fn remove_victims(position: &View, links: &[[Candidate; 2]], cells: usize, findings: &mut Findings) {
    let starts = reach::starts::<2>(links.as_flattened(), cells);
    let mut peers = [Cells::NONE; NO_END / 2 + 1];
    for (end, (&(last, z), mut starts)) in links.as_flattened().iter().zip(starts).enumerate() {
        peers[end / 2] = last.peers();
        let mut seen = Cells::NONE;
        loop {
            (0..3).for_each(|_| seen |= peers[usize::from(take_first(&mut starts)) / 2]);
            if starts == 0 {
                break;
            }
        }
        findings.remove_unexplained(z, seen & last.peers() & position.spots(z));
    }
}
