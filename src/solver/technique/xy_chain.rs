//! XY-chains: chains whose strong links are the two candidates of a cell.

use super::chains::Graph;
use super::marks::Marks;
use super::{Findings, Position, Scope};

pub(crate) fn chain(position: &Position, scope: Scope, findings: &mut Findings) {
    let [_, several, over_two] = position.cells_with_more_than();
    let (pairs, marks) = (several - over_two, Marks::new(position));
    let graph = Graph::new(pairs.into_iter().map(|cell| marks.first(cell).map(|digit| (cell, digit))));
    graph.for_each_chain(scope.limit, |z, first, last| {
        let seeing_both = position.spots(z) & first.peers() & last.peers();
        findings.remove(z, seeing_both, || graph.shortest_chain(z, first, last));
    });
}
