//! How many moves of each technique the ordering takes on each puzzle.

use serde::{Deserialize, Serialize};

use super::solved_canon::SolvedCanon;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::OutOfTime;
use crate::solver::catalogue::Technique;
use crate::solver::engine::Settings;
use crate::solver::engine::moves::Moves;
use crate::solver::grid::Puzzle;

pub(crate) struct MoveCounts {
    settings: Settings,
    /// `None` without exactly one solution.
    pub found: Vec<Option<Counted>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Counted {
    pub by_place: Vec<u16>,
    pub is_solved: bool,
}

impl MoveCounts {
    /// The moves of some techniques together.
    pub(crate) fn of(&self, slot: usize, is_counted: impl Fn(&Technique) -> bool) -> Option<u64> {
        let counts = self.settings.ordering.techniques().iter().zip(&self.found[slot].as_ref()?.by_place);
        Some(counts.filter(|(technique, _)| is_counted(technique)).map(|(_, &count)| u64::from(count)).sum())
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

    fn run(&mut self, _: &[Puzzle], canon: &SolvedCanon) -> Result<(), OutOfTime> {
        let count = |(form, solution)| {
            let mut by_place = vec![0; self.settings.ordering.techniques().len()];
            let is_solved = Moves::count(&self.settings, form, solution, &mut by_place)?;
            Ok(Counted { by_place, is_solved })
        };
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
