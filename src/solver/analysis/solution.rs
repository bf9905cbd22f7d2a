//! Whether each puzzle has no solution, one or several, and the one.

use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;
use crate::solver::search::{Counter, Solutions};

pub(crate) struct Solution {
    counter: Counter,
    pub found: Vec<Solutions>,
}

impl Solution {
    /// The solution of a puzzle that has exactly one.
    pub(crate) fn only(&self, slot: usize) -> Option<&Puzzle> {
        match &self.found[slot] {
            Solutions::One(grid) => Some(grid),
            Solutions::None | Solutions::Several => None,
        }
    }
}

impl Analysis for Solution {
    type Needs = ();
    /// The only solution, or whether there are several.
    type Stored = Result<Puzzle, bool>;

    fn cost(_: Setup) -> Cost {
        Cost(2)
    }

    fn new(setup: Setup) -> Self {
        Self { counter: Counter::new(setup.settings.backend), found: Vec::new() }
    }

    fn run(&mut self, puzzles: &[Puzzle], (): &()) -> Result<(), Stopped> {
        self.found = self.counter.solve(puzzles)?;
        Ok(())
    }

    fn stored(&self, slot: usize) -> Self::Stored {
        self.only(slot).cloned().ok_or(self.found[slot] == Solutions::Several)
    }

    fn restore(&mut self, values: Vec<Self::Stored>) {
        let none = |has_several| if has_several { Solutions::Several } else { Solutions::None };
        self.found = values.into_iter().map(|value| value.map_or_else(none, Solutions::One)).collect();
    }
}
