//! Alternating inference chains, with or without groups, and forcing chains.
//!
//! All three ask what follows along strong and weak links if a candidate is true. [`Consequences`] answers that for
//! all candidates at once, on the networks in [`links`]. When a sweep is explained, a [`Trace`] through an
//! [`InferenceGraph`] finds the chains behind each answer.

mod graph;
mod links;
mod trace;

use super::bits::Bits;
use super::inference::{Consequences, HOUSES_AND_CELLS, Network};
use super::{Findings, Kept, Node, Pattern, Scope, View, candidates_of};
use crate::solver::grid::{Cells, Digit, House};
use crate::solver::simd::native::natively;
use graph::{InferenceGraph, Nodes};
use trace::Trace;

pub(crate) fn plain(position: &View, scope: Scope, findings: &mut Findings) {
    let network = natively!(|| links::of_candidates(position, 0));
    let victims = remove_victims(&network, position, Some(scope.limit), findings);
    if findings.is_explaining() && victims != [Cells::NONE; 9] {
        explain_chains(&InferenceGraph::new(position, Nodes::Linked), position, victims, findings);
    }
}

pub(crate) fn grouped(position: &View, scope: Scope, findings: &mut Findings) {
    let network = natively!(|| links::with_groups(position));
    let victims = remove_victims(&network, position, Some(scope.limit), findings);
    if findings.is_explaining() && victims != [Cells::NONE; 9] {
        explain_chains(&InferenceGraph::new(position, Nodes::LinkedOrGrouped), position, victims, findings);
    }
}

/// Returns those that are to be explained.
fn remove_victims(
    network: &Network<HOUSES_AND_CELLS>,
    position: &View,
    strong_links: Option<usize>,
    findings: &mut Findings,
) -> [Cells; 9] {
    let victims = victims_in(network, position, strong_links);
    Digit::all().zip(victims).for_each(|(digit, cells)| findings.remove_unexplained(digit, cells));
    findings.wanted_among(victims)
}

/// Those of chains without groups with up to so many strong links, or without a limit those of forcing chains.
pub(crate) fn victims(position: &View, strong_links: Option<usize>) -> [Cells; 9] {
    victims_in(&natively!(|| links::of_candidates(position, 0)), position, strong_links)
}

fn victims_in(
    network: &Network<HOUSES_AND_CELLS>,
    position: &View,
    strong_links: Option<usize>,
) -> [Cells; 9] {
    let [victims] = natively!(|| Consequences::victims(
        network,
        position.candidates(),
        #[inline(always)]
        |consequences| {
            // A shortest chain crosses each link at most once in each direction.
            let refuted = match strong_links {
                Some(limit) if limit < 2 * network.strong.len() || network.has_groups(position) => {
                    consequences.chains(limit)
                }
                _ => consequences.all_chains(),
            };
            [if strong_links.is_some() { refuted } else { refuted | consequences.emptying_a_unit() }]
        }
    ));
    victims
}

/// What the shortest chains without groups come to. In a very open position, the sets hold more than they say.
pub(crate) struct Shortest {
    pub strong_links: u16,
    pub victims: [Cells; 9],
    /// The candidates that may lie on a ring with as many strong links, and on one with one more.
    pub on_rings: [[Cells; 9]; 2],
}

/// `None` if no chain has a victim.
pub(crate) fn shortest(position: &View) -> Option<Shortest> {
    let candidates = position.candidates();
    let least = std::cell::Cell::new(u16::MAX);
    let [victims, rings, longer_rings] = natively!(|| Consequences::victims(
        &links::of_candidates(position, 0),
        candidates,
        #[inline(always)]
        |consequences| {
            let (strong_links, sets) = consequences.shortest();
            least.set(least.get().min(strong_links));
            sets
        }
    ));
    // Suppositions that are followed apart stop at different lengths.
    let on_rings =
        if candidates.all.len() <= Bits::WIDTH { [rings, longer_rings] } else { [position.boards; 2] };
    (least.get() < u16::MAX).then_some(Shortest { strong_links: least.get(), victims, on_rings })
}

/// The shortest chains first, each with all that it removes.
fn explain_chains(graph: &InferenceGraph, position: &View, mut victims: [Cells; 9], findings: &mut Findings) {
    let chain_for = |(cell, digit)| Trace::new(graph, Node::new(cell, digit)).refutation();
    let mut chains: Vec<_> =
        candidates_of(victims).filter_map(chain_for).take(findings.most_instances()).collect();
    chains.sort_by_key(Vec::len);
    for chain in chains {
        let first = chain[0];
        let last = chain[chain.len() - 1];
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
    let victims = remove_victims(&links::of_candidates(position, 0), position, None, findings);
    if !findings.is_explaining() || victims == [Cells::NONE; 9] {
        return;
    }
    let victims = candidates_of(victims).take(findings.most_instances());
    if findings.kept() == Kept::OneWithoutPattern {
        return victims.for_each(|(cell, digit)| findings.remove(digit, cell.alone(), Pattern::default));
    }
    let graph = InferenceGraph::new(position, Nodes::Every);
    let choices = || {
        let cells = position.open.into_iter().map(|cell| (None, cell.alone(), position.marks()[cell]));
        let houses = Digit::all().flat_map(|digit| {
            House::all().map(move |house| (Some(house), position.spots(digit) & house.cells(), digit.alone()))
        });
        cells.chain(houses).filter(|(_, cells, digits)| !cells.is_empty() && !digits.is_empty())
    };
    for (cell, digit) in victims {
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
