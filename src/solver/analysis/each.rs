//! The analyses that work out one value for each puzzle with exactly one solution, puzzle by puzzle.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::solution::Solution;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::TechniqueSet;
use crate::solver::engine::Settings;
use crate::solver::engine::path::Path;
use crate::solver::engine::trace::Trace;
use crate::solver::grid::{Bands, Cells, Puzzle};
use crate::solver::hierarchy::tridagon;
use crate::solver::structure::backdoor;

pub(crate) trait Measure: Send + 'static {
    type Value: Clone + Send + Serialize + DeserializeOwned;

    const COST: Cost;

    fn of(
        puzzle: &Puzzle,
        solution: &Puzzle,
        settings: &Settings,
        limit: u32,
    ) -> Result<Self::Value, Stopped>;
}

pub(crate) struct Each<M: Measure> {
    settings: Settings,
    pub limit: u32,
    pub found: Vec<Option<M::Value>>,
    measure: PhantomData<M>,
}

impl<M: Measure> Analysis for Each<M> {
    type Needs = Solution;
    type Stored = Option<M::Value>;

    fn cost(_: Setup) -> Cost {
        M::COST
    }

    fn new(Setup { settings, limit }: Setup) -> Self {
        Self { settings: settings.clone(), limit, found: Vec::new(), measure: PhantomData }
    }

    fn run(&mut self, puzzles: &[Puzzle], solution: &Solution) -> Result<(), Stopped> {
        self.found.clear();
        for (slot, puzzle) in puzzles.iter().enumerate() {
            let value =
                solution.only(slot).map(|solution| M::of(puzzle, solution, &self.settings, self.limit));
            self.found.push(value.transpose()?);
        }
        Ok(())
    }

    fn stored(&self, slot: usize) -> Self::Stored {
        self.found[slot].clone()
    }

    fn restore(&mut self, values: Vec<Self::Stored>) {
        self.found = values;
    }
}

pub(crate) struct Backdoor;

impl Measure for Backdoor {
    type Value = u32;

    const COST: Cost = Cost(32);

    fn of(puzzle: &Puzzle, solution: &Puzzle, _: &Settings, limit: u32) -> Result<u32, Stopped> {
        backdoor::size(puzzle, solution, limit)
    }
}

pub(crate) struct Tridagon;

impl Measure for Tridagon {
    type Value = bool;

    const COST: Cost = Cost(4);

    fn of(puzzle: &Puzzle, _: &Puzzle, _: &Settings, _: u32) -> Result<bool, Stopped> {
        let mut bands = Bands::unswept_start(puzzle);
        bands.settle();
        Ok(tridagon::is_in(&bands.position()))
    }
}

/// The cells as the ordering leaves them.
pub(crate) struct Filled;

impl Measure for Filled {
    type Value = Puzzle;
    const COST: Cost = Cost(32);

    fn of(puzzle: &Puzzle, _: &Puzzle, settings: &Settings, _: u32) -> Result<Puzzle, Stopped> {
        Ok(Trace::until(settings, puzzle, None, Cells::NONE)?.filled())
    }
}

impl Measure for Path {
    type Value = Self;

    const COST: Cost = Cost(512);

    fn of(puzzle: &Puzzle, _: &Puzzle, settings: &Settings, _: u32) -> Result<Self, Stopped> {
        Self::new(puzzle, settings, TechniqueSet::default())
    }
}
