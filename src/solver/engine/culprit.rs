//! Finds the puzzle on which a user's rule has failed.

use crate::solver::allowance::RuleFailure;
use crate::solver::grid::{Position, Puzzle};

impl RuleFailure {
    /// Its place among the puzzles that were at work.
    pub(crate) fn culprit(&self, puzzles: &[Puzzle]) -> Option<usize> {
        let starts_so = |puzzle: &Puzzle| Some(Position::new(puzzle).bits()) == self.start;
        // Moves are made on the canonical form.
        puzzles
            .iter()
            .position(starts_so)
            .or_else(|| puzzles.iter().position(|it| starts_so(&it.canonical())))
    }
}
