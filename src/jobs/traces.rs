//! Finds the trace of every puzzle of a list.

use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Batch, Entry, List};
use crate::pipeline::InputLog;
use crate::pipeline::{Flow, Pipeline, Progress};

use crate::solver::{Engine, Trace};

/// The job behind Python's `trace` and `candidates`: what an ordering does to each puzzle's cells.
///
/// A puzzle with several solutions is run without the techniques that assume one.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Pipeline, Traces};
/// use ninefold::{Classifier, Puzzle};
///
/// let (puzzles, job) = ([Puzzle::random_minimal(1)], Traces::new(Some(Classifier::new("trial".parse()?))));
/// job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |traces, _progress| {
///     assert_eq!(traces[0].as_ref().unwrap().placements().len(), 81 - usize::from(puzzles[0].clues()));
///     Ok(ControlFlow::Continue(()))
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Traces {
    /// The ordering and the back end. Without one, only the givens are placed.
    pub classifier: Option<Classifier>,
}

impl Traces {
    /// The job for this ordering, or for none.
    pub fn new(classifier: Option<Classifier>) -> Self {
        Self { classifier }
    }

    /// Gives `consume` a trace for each record, in order. A malformed or timed-out record has none.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[Option<Trace>], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let settings = self.classifier.clone().unwrap_or_default().assume_unique(false).settings;
        let work = |engine: &mut Option<Engine>, batch: &Batch, traces: &mut Vec<Option<Trace>>| {
            let outcomes = engine.as_mut().map(|engine| engine.classify(batch.puzzles())).transpose()?;
            traces.clear();
            for entry in batch.entries() {
                traces.push(match (entry, outcomes) {
                    (Entry::Malformed(_), _) => None,
                    (Entry::Puzzle { slot, .. }, None) => Some(Trace::of_givens(&batch.puzzles()[slot])),
                    (Entry::Puzzle { slot, .. }, Some(it)) => {
                        Some(Trace::after(&settings, &batch.puzzles()[slot], it.get(slot))?)
                    }
                });
            }
            Ok(())
        };
        let new_engine = || self.classifier.as_ref().map(|_| Engine::new(&settings));
        pipeline.stream((list, settings.batch_limit()), new_engine, work, consume)
    }
}
