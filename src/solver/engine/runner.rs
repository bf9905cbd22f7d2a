//! The plain run of an ordering on a back end.

use super::{Outcomes, Settings, reference};
use crate::solver::grid::Puzzle;

pub(super) struct Runner {
    settings: Settings,
}

impl Runner {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone() }
    }

    /// Replaces `outcomes` with those of `puzzles`, all but the essential techniques.
    pub(super) fn run(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) {
        outcomes.reset(puzzles.len(), self.settings.stride());
        reference::classify(&self.settings, puzzles, outcomes);
    }
}
