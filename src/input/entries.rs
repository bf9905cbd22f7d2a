//! A list's records one by one.

use std::sync::Arc;
use std::vec;

use super::batch::{Batch, Entry, Fill};
use super::malformed::MalformedPuzzle;
use super::open_list::OpenList;
use crate::error::Error;
use crate::solver::Puzzle;

/// A puzzle of a list, or a line that should have been one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListEntry {
    /// The path as given, or `-` for standard input.
    pub file: Arc<str>,
    /// Where it starts in that file, from 1.
    pub line: u64,
    /// Its number among that file's entries, from 1.
    pub index: u64,
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, MalformedPuzzle>,
    /// Its value in each [kept](super::List::keep) column, where it has one.
    pub kept: Vec<Option<String>>,
}

/// The iterator of [`List::entries`](super::List::entries).
pub struct Entries<'a> {
    /// `None` once the list has ended or failed.
    open_list: Option<OpenList<'a>>,
    /// The number of kept columns.
    kept: usize,
    batch: Batch,
    /// The entries of the current batch that have not been returned yet.
    ready: vec::IntoIter<ListEntry>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(open_list: OpenList<'a>, kept: usize) -> Self {
        Self { open_list: Some(open_list), kept, batch: Batch::default(), ready: Vec::new().into_iter() }
    }

    fn of_batch(&self) -> Vec<ListEntry> {
        let batch = &self.batch;
        let owned = |(place, entry)| {
            let (line, puzzle) = match entry {
                Entry::Puzzle { line, slot } => (line, Ok(batch.puzzles()[slot].clone())),
                Entry::Malformed(malformed) => {
                    (malformed.line, Err(MalformedPuzzle(malformed.cause.clone())))
                }
            };
            let mut kept = Vec::from_iter(batch.kept(place).map(|value| value.map(String::from)));
            kept.resize(self.kept, None);
            ListEntry {
                file: batch.file.clone(),
                line,
                index: batch.first_index + place as u64,
                puzzle,
                kept,
            }
        };
        batch.entries().enumerate().map(owned).collect()
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<ListEntry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            match self.open_list.as_mut()?.read(&mut self.batch) {
                Ok(Fill::Ready) => self.ready = self.of_batch().into_iter(),
                Ok(Fill::NotYet) => {}
                end => {
                    self.open_list = None;
                    return end.err().map(Err);
                }
            }
        }
        self.ready.next().map(Ok)
    }
}
