//! How a nested search hands its chains to the run that uses them.

use super::graph::{Graph, Node, Number};
use super::run::Use;
use super::set::Units;
use crate::solver::explainer::board::Candidate;
use crate::solver::explainer::hint::Claim;

/// A candidate that a chain removes. A search lists each once, with the best chain that does, and the best first.
pub(super) struct Removal {
    pub victim: Candidate,
    pub chain: Use,
    /// The units whose links the chain follows. It depends on the candidates that the run has removed from them.
    pub grounds: Units,
}

/// What a conclusion removes from a run's copy of the grid: a candidate that is off, or the rest of its cell.
pub(super) fn victims_of(graph: &Graph, conclusion: Node) -> impl Iterator<Item = Number> {
    let cell = graph.in_cell(graph.candidate(conclusion.number()).cell);
    cell.iter().copied().filter(move |&number| (number == conclusion.number()) != conclusion.is_on())
}

/// A hash of one node of a branch. The sum over all nodes identifies a chain, whatever position it was found in.
#[inline(always)]
pub(super) fn fingerprint(branch: usize, Claim { candidate, is_true }: Claim) -> u64 {
    let key =
        ((branch * 81 + candidate.cell.index()) * 9 + candidate.digit.index()) * 2 + usize::from(is_true);
    fastrand::Rng::with_seed(key as u64).u64(..)
}
