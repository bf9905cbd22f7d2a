//! How many clues of each puzzle could be dropped.

use super::solution::Solution;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;
use crate::solver::search::Counter;
use crate::solver::structure::clues::redundant;

pub(crate) struct Redundancy {
    counter: Counter,
    /// `None` without exactly one solution.
    pub counts: Vec<Option<u8>>,
}

impl Analysis for Redundancy {
    type Needs = Solution;
    type Stored = Option<u8>;

    fn cost(_: Setup) -> Cost {
        Cost(32)
    }

    fn new(setup: Setup) -> Self {
        Self { counter: Counter::new(setup.settings.backend), counts: Vec::new() }
    }

    fn run(&mut self, puzzles: &[Puzzle], solution: &Solution) -> Result<(), Stopped> {
        let proper =
            puzzles.iter().enumerate().filter_map(|(slot, puzzle)| Some((puzzle, solution.only(slot)?)));
        let mut counts = redundant(&mut self.counter, &Vec::from_iter(proper))?.into_iter();
        self.counts =
            (0..puzzles.len()).map(|slot| solution.only(slot).and_then(|_| counts.next())).collect();
        Ok(())
    }

    fn stored(&self, slot: usize) -> Option<u8> {
        self.counts[slot]
    }

    fn restore(&mut self, counts: Vec<Option<u8>>) {
        self.counts = counts;
    }
}
