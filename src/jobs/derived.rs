//! Grids that follow from a puzzle: its solution and its canonical form.

use crate::solver::{Backend, Counter, Puzzle, Solutions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derived {
    Solution,
    Canon,
    CanonicalSolution,
}

/// One worker's means to derive grids. It sets up no counter until a solution is asked for.
pub(crate) struct Deriver {
    backend: Backend,
    counter: Option<Counter>,
}

impl Deriver {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, counter: None }
    }

    /// Overwrites `grids` with one for each puzzle. Only a puzzle with exactly one solution has a solution here.
    pub(crate) fn derive(&mut self, what: Derived, puzzles: &[Puzzle], grids: &mut Vec<Option<Puzzle>>) {
        grids.clear();
        if what == Derived::Canon {
            return grids.extend(puzzles.iter().map(|puzzle| Some(puzzle.canonical())));
        }
        let counter = self.counter.get_or_insert_with(|| Counter::new(self.backend));
        grids.extend(counter.solve(puzzles).iter().map(|solutions| match solutions {
            Solutions::One(grid) if what == Derived::Solution => Some(grid.clone()),
            Solutions::One(grid) => Some(grid.canonical()),
            Solutions::None | Solutions::Several => None,
        }));
    }
}
