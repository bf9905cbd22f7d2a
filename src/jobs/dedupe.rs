//! Finds the puzzles whose class has been seen before.

mod matches;
mod seen;
mod sifted;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use matches::MatchFile;
use seen::SeenClasses;
pub use seen::{AgainstCounts, DedupeCounts, Match};
pub use sifted::{Fate, Sifted};

use crate::error::Error;
use crate::input::{Batch, List};
use crate::pipeline::{Flow, InputLog, Pipeline};
use crate::selection::Likeness;
use crate::solver::{Backend, Counter};

/// The job of `ninefold dedupe`: tells which puzzles are isomorphs of earlier ones, or of those of other lists.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Dedupe, Fate, Pipeline};
///
/// let first = Puzzle::random_minimal(1);
/// let (puzzles, mut matches) = ([first.clone(), Puzzle::random_minimal(2), first.random_isomorph(3)], Vec::new());
/// Dedupe::default().run(&Pipeline::new(None)?, Vec::new(), List::from_puzzles(&puzzles), |sifted| {
///     matches.extend(sifted.fates().map(|fate| if let Fate::Dropped(_, it) = fate { Some(it.line) } else { None }));
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert_eq!(matches, [None, None, Some(1)]);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dedupe {
    /// What is compared.
    pub by: Likeness,
    /// Drops only what the other lists have, and keeps repeats.
    pub keep_repeats: bool,
    /// For finding solutions.
    pub backend: Backend,
}

/// How a run of [`Dedupe`] went.
#[non_exhaustive]
pub struct Deduped {
    /// How many puzzles were read and dropped.
    pub counts: DedupeCounts,
    /// What was read from all lists. The lists to check against come first.
    pub log: InputLog,
    /// How many of the log's malformed lines are in the lists to check against.
    pub malformed_against: u64,
}

impl Dedupe {
    /// Reads the lists to check `against`, and then gives `consume` each batch of `list`. While it reads the former,
    /// `consume` gets empty batches that only tell the progress. Memory grows by under 100 bytes for each distinct
    /// puzzle.
    ///
    /// # Errors
    ///
    /// A list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        against: Vec<List>,
        mut list: List,
        mut consume: impl FnMut(&Sifted) -> Flow,
    ) -> Result<Deduped, Error> {
        list.options.originals = true;
        let open_list = list.open(Likeness::BATCH_LIMIT, pipeline.threads())?;
        let against = against
            .into_iter()
            .map(|list| Ok((Arc::from(list.name()), list.open(Likeness::BATCH_LIMIT, pipeline.threads())?)));
        let against = against.collect::<Result<Vec<_>, Error>>()?;
        let total = against
            .iter()
            .map(|(_, open_list)| open_list)
            .map(|it| it.bytes())
            .chain([open_list.bytes()])
            .sum();
        let mut seen = SeenClasses::new(self.keep_repeats);
        let mut log = InputLog::new(total);
        let work = |counter: &mut Counter, batch: &Batch, keys: &mut Vec<_>| {
            *keys = self.by.keys(counter, batch.puzzles())?;
            Ok(())
        };
        let mut flow = ControlFlow::Continue(());
        for (name, open_list) in against {
            seen.begin_against(name);
            pipeline.run(
                open_list,
                || Counter::new(self.backend),
                work,
                |batch, keys| {
                    seen.note_against(batch, keys)?;
                    flow = consume(&Sifted {
                        batch: &Batch::default(),
                        keys: &[],
                        matches: &[],
                        progress: log.note(batch),
                    })?;
                    Ok(flow)
                },
            )?;
            log.next_list();
            if flow.is_break() {
                break;
            }
        }
        let malformed_against = log.malformed();
        if flow.is_continue() {
            pipeline.run(
                open_list,
                || Counter::new(self.backend),
                work,
                |batch, keys| {
                    consume(&Sifted {
                        batch,
                        keys,
                        matches: &seen.sift(batch, keys)?,
                        progress: log.note(batch),
                    })
                },
            )?;
        }
        Ok(Deduped { counts: seen.counts, log, malformed_against })
    }
}
