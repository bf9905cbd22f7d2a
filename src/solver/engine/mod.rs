//! Runs an ordering: puzzles in, outcomes out.

mod alone;
#[cfg(feature = "jobs")]
mod culprit;
mod essential;
mod kernels;
pub(crate) mod moves;
mod outcome;
mod partial_trials;
pub(crate) mod path;
mod plan;
pub(crate) mod profile;
mod proofs;
pub(crate) mod reference;
pub(crate) mod refutation;
mod runner;
mod scheduler;
mod settings;
pub(crate) mod short_path;
mod singles;
mod sweeps;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod trials;

pub use outcome::Status;
pub(crate) use outcome::{Outcome, Outcomes, StoredOutcome};
pub(crate) use settings::Settings;

use super::allowance::Stopped;
use super::grid::Puzzle;
use super::simd::Backend;
use essential::Ablation;
use runner::Runner;

/// One thread's classifier. It keeps its scratch space from batch to batch.
pub(crate) struct Engine {
    backend: Backend,
    runner: Runner,
    ablation: Option<Ablation>,
    outcomes: Outcomes,
}

impl Engine {
    pub(crate) fn new(settings: &Settings) -> Self {
        let ablation = settings.essential.then(|| Ablation::new(settings));
        Self {
            backend: settings.backend,
            runner: Runner::new(settings),
            ablation,
            outcomes: Outcomes::default(),
        }
    }

    /// Makes [`Outcomes::profile`] add up all later batches. The reference back end leaves it empty.
    #[cfg(feature = "cli")]
    pub(crate) fn profiled(mut self) -> Self {
        self.outcomes.profile.is_on = true;
        self
    }

    /// If the time runs out, the engine holds no outcomes, and is ready for another batch.
    pub(crate) fn classify(&mut self, puzzles: &[Puzzle]) -> Result<&Outcomes, Stopped> {
        let _selected = self.backend.select();
        self.fill_outcomes(puzzles).inspect_err(|_| self.outcomes.reset(&[], 0))?;
        Ok(&self.outcomes)
    }

    fn fill_outcomes(&mut self, puzzles: &[Puzzle]) -> Result<(), Stopped> {
        self.runner.run(puzzles, &mut self.outcomes)?;
        if let Some(ablation) = &mut self.ablation {
            ablation.find_essential(puzzles, &mut self.outcomes)?;
        }
        Ok(())
    }

    /// In place of classifying a batch, takes what an engine with the same settings found.
    #[cfg_attr(not(feature = "jobs"), allow(dead_code, reason = "only jobs are resumed"))]
    pub(crate) fn restore(&mut self, stored: Vec<StoredOutcome>) {
        self.outcomes.restore(stored);
    }

    /// The outcomes of the latest batch.
    pub(crate) fn outcomes(&self) -> &Outcomes {
        &self.outcomes
    }
}
