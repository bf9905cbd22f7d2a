//! About how many seconds each puzzle takes a practised player.

use super::solved_canon::SolvedCanon;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::effort::seconds;
use crate::solver::grid::Puzzle;

/// `None` without exactly one solution.
pub(crate) struct Effort(pub Vec<Option<u32>>);

impl Analysis for Effort {
    type Needs = SolvedCanon;
    type Stored = Option<u32>;

    fn cost(_: Setup) -> Cost {
        Cost(128)
    }

    fn new(_: Setup) -> Self {
        Self(Vec::new())
    }

    fn run(&mut self, _: &[Puzzle], canon: &SolvedCanon) -> Result<(), Stopped> {
        let efforts =
            canon.all().map(|solved| solved.map(|(form, solution)| seconds(form, solution)).transpose());
        self.0 = efforts.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn stored(&self, slot: usize) -> Option<u32> {
        self.0[slot]
    }

    fn restore(&mut self, efforts: Vec<Option<u32>>) {
        self.0 = efforts;
    }
}
