//! The plain run of an ordering on a back end.

use super::scheduler::Scheduler;
use super::{Outcomes, Settings, reference};
use crate::solver::grid::Puzzle;
use crate::solver::simd::{Vector, WithVector};

pub(super) struct Runner {
    settings: Settings,
    /// The reference back end has none.
    scheduler: Option<Box<dyn RunInLanes>>,
}

impl Runner {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), scheduler: settings.backend.dispatch(settings) }
    }

    /// Replaces `outcomes` with those of `puzzles`, all but the essential techniques.
    pub(super) fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) {
        outcomes.reset(puzzles, self.settings.stride());
        match &mut self.scheduler {
            Some(scheduler) => scheduler.run(puzzles, outcomes),
            None => reference::classify(&self.settings, puzzles, outcomes),
        }
    }
}

pub(crate) trait RunInLanes: Send {
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes);
}

impl<V: Vector> RunInLanes for Scheduler<V> {
    fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) {
        self.classify(puzzles, outcomes);
    }
}

impl WithVector for &Settings {
    type Output = Box<dyn RunInLanes>;

    fn call<V: Vector>(self) -> Self::Output {
        Box::new(Scheduler::<V>::new(self))
    }
}
