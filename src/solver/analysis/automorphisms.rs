//! In how many ways each puzzle is its own isomorph.

use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;
use crate::solver::structure::automorphisms::count;

pub(crate) struct Automorphisms(pub Vec<u32>);

impl Analysis for Automorphisms {
    type Needs = ();
    type Stored = u32;

    /// A few microseconds, but milliseconds for a full grid.
    fn cost(_: Setup) -> Cost {
        Cost(128)
    }

    fn new(_: Setup) -> Self {
        Self(Vec::new())
    }

    fn run(&mut self, puzzles: &[Puzzle], (): &()) -> Result<(), Stopped> {
        self.0 = puzzles.iter().map(count).collect();
        Ok(())
    }

    fn stored(&self, slot: usize) -> u32 {
        self.0[slot]
    }

    fn restore(&mut self, counts: Vec<u32>) {
        self.0 = counts;
    }
}
