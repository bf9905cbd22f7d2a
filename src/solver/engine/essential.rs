//! Finds the essential techniques by running the ordering afresh without each.

use super::runner::Runner;
use super::{Outcome, Outcomes, Settings, Status};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::TechniqueSet;
use crate::solver::grid::Puzzle;

pub(super) struct Ablation {
    settings: Settings,
    /// For each place in the ordering, the runner that lacks its technique. Most are never needed.
    runners: Vec<Option<Runner>>,
    reruns: Outcomes,
}

impl Ablation {
    pub(super) fn new(settings: &Settings) -> Self {
        // Only solved puzzles are run again, and those are known to be unique.
        let settings = Settings { counts: false, essential: false, assume_unique: true, ..settings.clone() };
        let runners = settings.ordering.techniques().iter().map(|_| None).collect();
        Self { settings, runners, reruns: Outcomes::default() }
    }

    pub(super) fn find_essential(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut Outcomes,
    ) -> Result<(), Stopped> {
        outcomes.essential.resize(puzzles.len(), TechniqueSet::default());
        for (place, runner) in self.runners.iter_mut().enumerate() {
            let is_user = |outcome: Outcome| outcome.status == Status::Solved && outcome.used.contains(place);
            let slots: Vec<_> = (0..puzzles.len()).filter(|&slot| is_user(outcomes.get(slot))).collect();
            if slots.is_empty() {
                continue;
            }
            let runner = runner.get_or_insert_with(|| {
                Runner::new(&Settings { ordering: self.settings.ordering.without(place), ..self.settings })
            });
            let users: Vec<_> = slots.iter().map(|&slot| puzzles[slot].clone()).collect();
            runner.run(&users, &mut self.reruns)?;
            for (&slot, rerun) in slots.iter().zip(&self.reruns.outcomes) {
                if rerun.status != Status::Solved {
                    outcomes.essential[slot].insert(place);
                }
            }
        }
        Ok(())
    }
}
