//! How many solutions each puzzle has, up to a limit.

use super::solution::Solution;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Position, Puzzle};
use crate::solver::search::{Solutions, exact};

pub(crate) struct SolutionCount {
    limit: u32,
    pub counts: Vec<u32>,
}

impl Analysis for SolutionCount {
    /// It settles proper puzzles in lanes, and leaves only those with several solutions to go through one by one.
    type Needs = Solution;
    type Stored = u32;

    /// A compromise: a proper puzzle is cheap, and one with many solutions takes a microsecond for each, up to the
    /// limit.
    fn cost(setup: Setup) -> Cost {
        Cost(Solution::cost(setup).0 + setup.limit as usize / 16)
    }

    fn new(setup: Setup) -> Self {
        Self { limit: setup.limit, counts: Vec::new() }
    }

    fn run(&mut self, puzzles: &[Puzzle], solution: &Solution) -> Result<(), Stopped> {
        self.counts.clear();
        for (puzzle, found) in puzzles.iter().zip(&solution.found) {
            self.counts.push(match found {
                Solutions::None => 0,
                Solutions::One(_) => 1,
                Solutions::Several if self.limit <= 2 => self.limit,
                Solutions::Several => exact::count_up_to(&Position::new(puzzle), self.limit)?,
            });
        }
        Ok(())
    }

    fn stored(&self, slot: usize) -> u32 {
        self.counts[slot]
    }

    fn restore(&mut self, counts: Vec<u32>) {
        self.counts = counts;
    }
}
