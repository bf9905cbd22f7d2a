//! Finds the puzzles whose class has been seen before.

mod seen;

use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use seen::DedupeCounts;
pub use seen::Match;
use seen::SeenClasses;

use super::input_log::InputLog;
use super::pipeline::{Flow, Pipeline, Progress};
use crate::error::{Error, one_named};
use crate::input::{Batch, Entry, List};
use crate::solver::{Backend, Counter, Puzzle, Solutions};

/// Small batches keep the memory of those in flight slight beside that of the table.
pub(super) const KEY_BATCH: usize = 2048;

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

/// What [`Dedupe`] and [`Split`](super::Split) compare. It is parsed from `puzzle` or `solution`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// The canonical forms of the puzzles.
    #[default]
    Puzzle,
    /// Those of their solutions. A puzzle without exactly one is kept.
    Solution,
}

impl Likeness {
    pub(crate) const NAMED: [(&'static str, Self); 2] =
        [("puzzle", Self::Puzzle), ("solution", Self::Solution)];

    /// The canonical form that stands for each puzzle, if it has one.
    pub(super) fn keys(self, counter: &mut Counter, puzzles: &[Puzzle]) -> Vec<Option<Puzzle>> {
        let of_solution =
            |solutions| if let Solutions::One(grid) = solutions { Some(grid.canonical()) } else { None };
        match self {
            Self::Puzzle => puzzles.iter().map(|puzzle| Some(puzzle.canonical())).collect(),
            Self::Solution => counter.solve(puzzles).into_iter().map(of_solution).collect(),
        }
    }
}

impl FromStr for Likeness {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_named("thing to compare", name, Self::NAMED)
    }
}

/// A batch that [`Dedupe`] has gone through.
pub struct Sifted<'a> {
    pub(crate) batch: &'a Batch,
    keys: &'a [Option<Puzzle>],
    /// By slot.
    matches: &'a [Option<Match>],
    progress: Progress,
}

/// What becomes of a record in [`Dedupe`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fate<'a> {
    /// With the canonical form that was compared, if there is one.
    Kept(Option<&'a Puzzle>),
    /// With its canonical form, and the first puzzle that has the same.
    Dropped(&'a Puzzle, &'a Match),
    /// It is no puzzle, for this cause.
    Malformed(String),
    /// Its solution was not found within the [time limit](Pipeline::time_limit).
    TimedOut,
}

impl Sifted<'_> {
    /// One for each record, in order.
    pub fn fates(&self) -> impl Iterator<Item = Fate<'_>> {
        self.batch.entries().map(|entry| match entry {
            Entry::Malformed(bad) if bad.timed_out().is_some() => Fate::TimedOut,
            Entry::Malformed(malformed) => Fate::Malformed(malformed.cause.to_string()),
            Entry::Puzzle { slot, .. } => match (&self.keys[slot], &self.matches[slot]) {
                (Some(key), Some(found)) => Fate::Dropped(key, found),
                (key, _) => Fate::Kept(key.as_ref()),
            },
        })
    }

    pub(crate) fn kept_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.matches.len()).filter(|&slot| self.matches[slot].is_none())
    }

    /// How far the job has come, over all its lists.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

/// How a run of [`Dedupe`] went.
#[non_exhaustive]
pub struct Deduped {
    pub(crate) counts: DedupeCounts,
    /// Of all lists, those to check against first.
    pub log: InputLog,
    /// How many of the log's malformed lines are in the lists to check against.
    pub malformed_against: u64,
}

impl Dedupe {
    /// Reads the lists to check `against`, and then gives `consume` each batch of `list`. Until then, it gets empty
    /// ones that only tell the progress. Memory grows by under 100 bytes for each distinct puzzle.
    ///
    /// # Errors
    ///
    /// A list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        against: Vec<List>,
        list: List,
        mut consume: impl FnMut(&Sifted) -> Flow,
    ) -> Result<Deduped, Error> {
        let open_list = list.open(KEY_BATCH, pipeline.threads())?;
        let against = against
            .into_iter()
            .map(|list| Ok((Arc::from(list.name()), list.open(KEY_BATCH, pipeline.threads())?)));
        let against = against.collect::<Result<Vec<_>, Error>>()?;
        let total = against
            .iter()
            .map(|(_, open_list)| open_list)
            .map(|it| it.bytes())
            .chain([open_list.bytes()])
            .sum();
        let (mut seen, mut log) = (SeenClasses::new(self.keep_repeats), InputLog::new(total));
        let work = |counter: &mut Counter, batch: &Batch, keys: &mut Vec<_>| {
            *keys = self.by.keys(counter, batch.puzzles())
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
        let malformed_against = log.malformed;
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
