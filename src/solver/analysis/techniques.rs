//! What the ordering does with each puzzle.

use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::{Grade, Ordering, Technique, TechniqueSet};
use crate::solver::engine::{Engine, Outcome, Outcomes, Status, StoredOutcome};
use crate::solver::grid::Puzzle;

pub(crate) struct Techniques {
    engine: Engine,
    ordering: Ordering,
}

impl Techniques {
    pub(crate) fn runs(&self) -> Runs<'_> {
        Runs { ordering: &self.ordering, outcomes: self.engine.outcomes() }
    }
}

impl Analysis for Techniques {
    type Needs = ();
    type Stored = StoredOutcome;

    fn cost(setup: Setup) -> Cost {
        Cost(Cost::OF_A_BATCH / setup.settings.batch_limit())
    }

    fn new(setup: Setup) -> Self {
        Self { engine: Engine::new(setup.settings), ordering: setup.settings.ordering.clone() }
    }

    fn run(&mut self, puzzles: &[Puzzle], (): &()) -> Result<(), Stopped> {
        self.engine.classify(puzzles)?;
        Ok(())
    }

    fn stored(&self, slot: usize) -> StoredOutcome {
        self.engine.outcomes().stored(slot)
    }

    fn restore(&mut self, values: Vec<StoredOutcome>) {
        self.engine.restore(values);
    }
}

/// The runs of one ordering on a batch.
#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    pub ordering: &'a Ordering,
    pub outcomes: &'a Outcomes,
}

impl<'a> Runs<'a> {
    #[inline]
    pub(crate) fn get(self, slot: usize) -> TechniqueRecord<'a> {
        let Self { ordering, outcomes } = self;
        let sweeps = outcomes.sweeps(slot);
        let essential = outcomes.essential(slot);
        TechniqueRecord { ordering, outcome: outcomes.get(slot), sweeps, essential }
    }
}

/// The run on one puzzle. `sweeps` and `essential` are empty unless the settings ask for them.
#[derive(Clone, Copy)]
pub(crate) struct TechniqueRecord<'a> {
    pub ordering: &'a Ordering,
    pub outcome: Outcome,
    /// By place in the ordering.
    pub sweeps: &'a [u16],
    pub essential: TechniqueSet,
}

impl<'a> TechniqueRecord<'a> {
    /// The outcome, if it tells what the techniques did.
    pub(crate) fn if_run(&self) -> Option<Outcome> {
        self.outcome.status.has_run().then_some(self.outcome)
    }

    pub(crate) fn if_solved(&self) -> Option<Outcome> {
        (self.outcome.status == Status::Solved).then_some(self.outcome)
    }

    pub(crate) fn grade(&self) -> Option<Grade> {
        self.if_solved().map(|outcome| self.ordering.grade(outcome.used))
    }

    pub(crate) fn hardest(&self) -> Option<&'a Technique> {
        self.if_solved()?.used.last().map(|place| &self.ordering.techniques()[place])
    }
}
