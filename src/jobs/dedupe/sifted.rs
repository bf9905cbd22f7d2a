//! What becomes of each record of a batch.

use super::seen::Match;
use crate::error::Error;
use crate::input::{Batch, Entry};
use crate::pipeline::{Progress, Rows};
use crate::solver::Puzzle;

/// A batch that [`Dedupe`](super::Dedupe) has gone through.
pub struct Sifted<'a> {
    pub(super) batch: &'a Batch,
    pub(super) keys: &'a [Option<Puzzle>],
    /// By slot.
    pub(super) matches: &'a [Option<Match>],
    pub(super) progress: Progress,
}

/// What becomes of a record in [`Dedupe`](super::Dedupe).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fate<'a> {
    /// With the canonical form that was compared, if there is one.
    Kept(Option<&'a Puzzle>),
    /// With its canonical form, and the first puzzle that has the same.
    Dropped(&'a Puzzle, &'a Match),
    /// It is no puzzle, for this cause.
    Malformed(String),
    /// Its solution was not found within the [time limit](crate::jobs::Pipeline::time_limit).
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

    /// The rows of the puzzles that are kept.
    ///
    /// # Errors
    ///
    /// They belong to a table with a column that cannot be copied.
    pub fn kept_rows(&self) -> Result<Rows, Error> {
        let slots = (0..self.matches.len()).filter(|&slot| self.matches[slot].is_none());
        Rows::of(self.batch, &Vec::from_iter(slots))
    }

    /// How far the job has come, over all its lists.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}
