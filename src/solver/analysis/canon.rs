//! Each puzzle's smallest isomorph.

use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;

pub(crate) struct Canon(pub Vec<Puzzle>);

impl Analysis for Canon {
    type Needs = ();
    type Stored = Puzzle;

    fn cost(_: Setup) -> Cost {
        Cost(8)
    }

    fn new(_: Setup) -> Self {
        Self(Vec::new())
    }

    fn run(&mut self, puzzles: &[Puzzle], (): &()) -> Result<(), Stopped> {
        self.0.clear();
        self.0.extend(puzzles.iter().map(Puzzle::canonical));
        Ok(())
    }

    fn stored(&self, slot: usize) -> Puzzle {
        self.0[slot].clone()
    }

    fn restore(&mut self, forms: Vec<Puzzle>) {
        self.0 = forms;
    }
}
