//! X-chains and X-cycles: chains whose strong links are the two spots of a digit in a house.

use super::chains::Graph;
use super::spots::for_each_strong_link;
use super::{Findings, Position, Scope};

pub(crate) fn chain(position: &Position, scope: Scope, findings: &mut Findings) {
    find::<false>(position, scope, findings);
}

pub(crate) fn cycle(position: &Position, scope: Scope, findings: &mut Findings) {
    find::<true>(position, scope, findings);
}

fn find<const CLOSED: bool>(position: &Position, scope: Scope, findings: &mut Findings) {
    let mut graph = Graph::new();
    for digit in scope.digits {
        let spots = position.spots(digit);
        graph.clear();
        for_each_strong_link(spots, |link| graph.add_strong_link(link.map(|cell| (cell, digit))));
        graph.for_each_chain(scope.limit / 2, |digit, first, last| {
            if !CLOSED || first.sees(last) {
                findings.remove(digit, spots & first.peers() & last.peers(), || {
                    let chain = graph.shortest_chain(digit, first, last);
                    if CLOSED { chain.closed() } else { chain }
                });
            }
        });
    }
}
