//! Runs an ordering on a batch: in lanes, puzzle by puzzle, or as the reference.

use super::alone::{OneByOne, Unfinished};
use super::scheduler::Scheduler;
use super::{Outcomes, Settings, reference};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Position, Puzzle};
use crate::solver::simd::{Vector, WithVector};

/// A smaller batch is quicker one puzzle at a time than in lanes.
pub(super) const FEWEST_FOR_LANES: usize = 32;

pub(super) struct Runner {
    settings: Settings,
    /// Built when it is first needed. The reference back end has none.
    scheduler: Option<Box<dyn RunInLanes>>,
}

impl Runner {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), scheduler: None }
    }

    /// Replaces `outcomes` with those of `puzzles`, all but the essential techniques.
    pub(super) fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) -> Result<(), Stopped> {
        let settings = &self.settings;
        // A profile measures the lanes, so it sends even a small batch through them.
        if puzzles.len() < FEWEST_FOR_LANES && !outcomes.profile.is_on {
            outcomes.reset(puzzles, settings.stride());
            match settings.backend.dispatch(OneByOne { settings, puzzles, outcomes }) {
                Some(Ok(())) => return Ok(()),
                Some(Err(Unfinished::Stopped(stopped))) => return Err(stopped),
                Some(Err(Unfinished::NeedsLanes)) | None => {}
            }
        }
        outcomes.reset(puzzles, settings.stride());
        if self.scheduler.is_none() {
            self.scheduler = settings.backend.dispatch(settings);
        }
        match &mut self.scheduler {
            Some(scheduler) => scheduler.run(puzzles, outcomes).map_err(|mut stopped| {
                if let Stopped::RuleFailed(failure) = &mut stopped {
                    failure.start = failure.slot.map(|slot| Position::new(&puzzles[slot]).bits());
                }
                stopped
            }),
            None => reference::classify(settings, puzzles, outcomes),
        }
    }
}

pub(crate) trait RunInLanes: Send {
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) -> Result<(), Stopped>;
}

impl<V: Vector> RunInLanes for Scheduler<V> {
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) -> Result<(), Stopped> {
        self.classify(puzzles, outcomes)
    }
}

impl WithVector for &Settings {
    type Output = Box<dyn RunInLanes>;

    fn call<V: Vector>(self) -> Self::Output {
        Box::new(Scheduler::<V>::new(self))
    }
}
