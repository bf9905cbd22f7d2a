//! Solving batches of puzzles on a back end.

use super::{Count, exact};
use crate::solver::grid::{Position, Puzzle};
use crate::solver::simd::Backend;

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// No solution. The givens may clash.
    None,
    /// Exactly one: this full grid.
    One(Puzzle),
    /// Two or more.
    Several,
}

impl From<Count> for Solutions {
    fn from(count: Count) -> Self {
        match count {
            Count::None => Self::None,
            Count::One(solution) => Self::One(solution.to_puzzle()),
            Count::Several => Self::Several,
        }
    }
}

/// One thread's solver.
pub(crate) struct Counter;

impl Counter {
    pub(crate) fn new(_backend: Backend) -> Self {
        Self
    }

    pub(crate) fn solve(&mut self, puzzles: &[Puzzle]) -> Vec<Solutions> {
        puzzles.iter().map(|puzzle| exact::count(&Position::new(puzzle)).into()).collect()
    }
}
