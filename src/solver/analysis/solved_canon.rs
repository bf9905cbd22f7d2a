//! Each puzzle's canonical form with its solution, for the analyses that must give all isomorphs the same value.

use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;
use crate::solver::search::{Counter, Solutions};

pub(crate) struct SolvedCanon {
    counter: Counter,
    forms: Vec<Puzzle>,
    solutions: Vec<Solutions>,
}

impl SolvedCanon {
    /// The form and the solution of each puzzle, if it has exactly one.
    pub(super) fn all(&self) -> impl Iterator<Item = Option<(&Puzzle, &Puzzle)>> {
        self.forms.iter().zip(&self.solutions).map(|(form, solutions)| Some((form, solutions.only().ok()?)))
    }
}

impl Analysis for SolvedCanon {
    type Needs = ();
    /// No field reads it.
    type Stored = ();

    fn cost(_: Setup) -> Cost {
        Cost(8)
    }

    fn new(setup: Setup) -> Self {
        Self { counter: Counter::new(setup.settings.backend), forms: Vec::new(), solutions: Vec::new() }
    }

    fn run(&mut self, puzzles: &[Puzzle], (): &()) -> Result<(), Stopped> {
        self.forms = puzzles.iter().map(Puzzle::canonical).collect();
        self.solutions = self.counter.solve(&self.forms)?;
        Ok(())
    }

    fn stored(&self, _: usize) {}

    fn restore(&mut self, _: Vec<()>) {}
}
