//! Alternating inference chains, with or without groups, and forcing chains.
//!
//! All three ask what follows along strong and weak links if a candidate is true. [`Consequences`] answers that for
//! all candidates at once, and a [`Trace`] finds the chains behind one answer when a sweep is explained.

mod consequences;
mod graph;
mod trace;

use super::{Findings, Node, Pattern, Scope, View, candidates_of};
use crate::solver::grid::{Cells, Digit, House};
use consequences::Consequences;
use graph::{InferenceGraph, Nodes};
use trace::Trace;

pub(crate) fn plain(position: &View, scope: Scope, findings: &mut Findings) {
    find_chains(&InferenceGraph::new(position, Nodes::Linked), position, scope.limit, findings);
}

pub(crate) fn grouped(position: &View, scope: Scope, findings: &mut Findings) {
    find_chains(&InferenceGraph::new(position, Nodes::LinkedOrGrouped), position, scope.limit, findings);
}

/// A chain removes the candidates that rule out both of its ends. Such a candidate makes the chain's middle node true
/// through one half, and false through the other.
fn find_chains(graph: &InferenceGraph, position: &View, strong_links: usize, findings: &mut Findings) {
    let victims = Consequences::victims(graph, position, |consequences| {
        consequences.follow(strong_links / 2);
        if strong_links % 2 == 1 {
            consequences.follow_strong();
        }
        consequences.making_a_node_true_and_false()
    });
    Digit::all().zip(victims).for_each(|(digit, cells)| findings.remove_unexplained(digit, cells));
    if findings.is_explaining() {
        explain_chains(graph, position, victims, findings);
    }
}

/// The shortest chains first, each with all that it removes.
fn explain_chains(graph: &InferenceGraph, position: &View, mut victims: [Cells; 9], findings: &mut Findings) {
    let chain_for = |(cell, digit)| Trace::new(graph, Node::new(cell, digit)).refutation();
    let mut chains: Vec<_> = candidates_of(victims).filter_map(chain_for).collect();
    chains.sort_by_key(Vec::len);
    for chain in chains {
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        let mut removals = [Cells::NONE; 9];
        for digit in Digit::all() {
            removals[digit.index()] = position.spots(digit) & first.rules_out(digit) & last.rules_out(digit);
        }
        if victims.iter().zip(removals).any(|(left, removed)| left.meets(removed)) {
            victims.iter_mut().zip(removals).for_each(|(left, removed)| *left -= removed);
            let is_loop = chain.len() > 2 && first.excludes(last);
            let pattern = Pattern::chain(chain);
            findings.remove_boards(removals, || if is_loop { pattern.closed() } else { pattern });
        }
    }
}

/// A candidate goes if it rules out a whole cell, or a digit's spots in a house. Read backwards, those chains lead
/// from each of these to its removal. Whatever else a forcing chain shows comes to that.
pub(crate) fn forcing(position: &View, _: Scope, findings: &mut Findings) {
    let graph = InferenceGraph::new(position, Nodes::Every);
    let choices = || {
        let cells = position.open.into_iter().map(|cell| (None, cell.alone(), position.marks()[cell]));
        let houses = Digit::all().flat_map(|digit| {
            House::all().map(move |house| (Some(house), position.spots(digit) & house.cells(), digit.alone()))
        });
        cells.chain(houses).filter(|(_, cells, digits)| !cells.is_empty() && !digits.is_empty())
    };
    let victims = Consequences::victims(&graph, position, |consequences| {
        consequences.follow(usize::MAX);
        consequences.ruling_out_all_of_any(choices().map(|(_, cells, digits)| graph.singles(cells, digits)))
    });
    Digit::all().zip(victims).for_each(|(digit, cells)| findings.remove_unexplained(digit, cells));
    if !findings.is_explaining() {
        return;
    }
    for (cell, digit) in candidates_of(victims) {
        let trace = Trace::new(&graph, Node::new(cell, digit));
        let patterns = choices().filter_map(|(house, cells, digits)| {
            let start = Pattern::default().with("each of", cells, digits).within(house);
            let mut chains = graph.singles(cells, digits).map(|node| trace.back_from(node));
            chains.try_fold(start, |pattern, chain| Some(pattern.and(Pattern::alternating(chain?, false))))
        });
        if let Some(pattern) = patterns.min_by_key(|pattern| pattern.links.len()) {
            findings.remove(digit, cell.alone(), || pattern);
        }
    }
}
