//! How many moves of each technique the ordering takes on each puzzle, and how many are on offer.

use super::solved_canon::SolvedCanon;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::Ordering;
use crate::solver::engine::Settings;
use crate::solver::engine::moves::{Counted, Moves};
use crate::solver::grid::Puzzle;

pub(crate) struct MoveCounts {
    settings: Settings,
    /// `None` without exactly one solution.
    pub found: Vec<Option<Counted>>,
}

impl MoveCounts {
    pub(crate) fn ordering(&self) -> &Ordering {
        &self.settings.ordering
    }
}

impl Analysis for MoveCounts {
    type Needs = SolvedCanon;
    type Stored = Option<Counted>;

    fn cost(setup: Setup) -> Cost {
        Cost(128.max(Cost::OF_A_BATCH / setup.settings.batch_limit() * 8))
    }

    fn new(setup: Setup) -> Self {
        Self { settings: setup.settings.clone(), found: Vec::new() }
    }

    fn run(&mut self, _: &[Puzzle], canon: &SolvedCanon) -> Result<(), Stopped> {
        let count = |(form, solution)| Moves::count(&self.settings, form, solution);
        self.found = canon.all().map(|solved| solved.map(count).transpose()).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn stored(&self, slot: usize) -> Option<Counted> {
        self.found[slot].clone()
    }

    fn restore(&mut self, values: Vec<Option<Counted>>) {
        self.found = values;
    }
}

/// At how many moves each technique applies.
pub(crate) struct Offers {
    pub ordering: Ordering,
    /// By place in the ordering. `None` without exactly one solution.
    pub found: Vec<Option<Vec<u16>>>,
}

impl Analysis for Offers {
    type Needs = SolvedCanon;
    type Stored = Option<Vec<u16>>;

    fn cost(setup: Setup) -> Cost {
        Cost(16 * MoveCounts::cost(setup).0)
    }

    fn new(setup: Setup) -> Self {
        Self { ordering: setup.settings.ordering.clone(), found: Vec::new() }
    }

    fn run(&mut self, _: &[Puzzle], canon: &SolvedCanon) -> Result<(), Stopped> {
        let count = |(form, solution)| Moves::new(self.ordering.techniques(), form, solution).offers();
        self.found = canon.all().map(|solved| solved.map(count).transpose()).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn stored(&self, slot: usize) -> Option<Vec<u16>> {
        self.found[slot].clone()
    }

    fn restore(&mut self, values: Vec<Option<Vec<u16>>>) {
        self.found = values;
    }
}
