//! The classes of isomorphic puzzles that have been seen, and where.

use std::iter;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::input::Batch;
use crate::selection::{Full, GridTable};
use crate::solver::Puzzle;

/// The first puzzle of a dropped one's class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Whether it is in a list to check against, and not earlier in the same list.
    pub is_against: bool,
    /// Its file.
    pub file: Arc<str>,
    /// Its line there.
    pub line: u64,
}

/// The totals of a run of [`Dedupe`](super::Dedupe).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DedupeCounts {
    /// The puzzles of the input.
    pub read: u64,
    /// Those that were dropped for an earlier isomorph in the input.
    pub repeats: u64,
    /// Those that were dropped for an isomorph in a list to check against.
    pub overlap: u64,
    /// Those that were kept without a comparison, since solutions were compared and they have not exactly one.
    pub uncompared: u64,
    /// One for each list to check against.
    pub against: Vec<AgainstCounts>,
}

/// The totals for one list to check against.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AgainstCounts {
    /// The name of the list, as in records.
    pub name: Arc<str>,
    /// Its puzzles.
    pub read: u64,
    /// Those of them that could not be compared.
    pub uncompared: u64,
    /// The input's puzzles that have a match in this list, whether or not they have one in another.
    pub overlap: u64,
}

/// Where a class was seen: the files that hold it, as a place in `SeenClasses::holders`, and its first line in the
/// first of them.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Seen {
    holders: u32,
    line: u64,
}

/// A node in a linked list of the files that hold a class: the latest file, and the place of the node for the earlier
/// ones. Classes that are in the same files share their nodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holders {
    file: usize,
    earlier: Option<u32>,
}

/// The classes seen so far. All lists to check against come before the first input.
#[derive(Default)]
pub(crate) struct SeenClasses {
    keep_repeats: bool,
    table: GridTable<Seen>,
    /// The names of the lists to check against, and then of the inputs.
    files: Vec<Arc<str>>,
    holders: IndexSet<Holders>,
    pub counts: DedupeCounts,
}

impl SeenClasses {
    pub(crate) fn new(keep_repeats: bool) -> Self {
        Self { keep_repeats, ..Self::default() }
    }

    pub(crate) fn begin_against(&mut self, name: Arc<str>) {
        self.files.push(name.clone());
        self.counts.against.push(AgainstCounts { name, ..AgainstCounts::default() });
    }

    /// Notes a batch of the list that was begun last.
    pub(crate) fn note_against(&mut self, batch: &Batch, keys: &[Option<Puzzle>]) -> Result<(), Full> {
        let file = self.files.len() - 1;
        let alone = place_of(&mut self.holders, file, None)?;
        self.counts.against[file].read += keys.len() as u64;
        for (slot, key) in keys.iter().enumerate() {
            let Some(key) = key else {
                self.counts.against[file].uncompared += 1;
                continue;
            };
            match self.table.get_mut(key) {
                None => self.table.insert(key, Seen { holders: alone, line: batch.line(slot) })?,
                Some(seen) if self.holders[seen.holders as usize].file == file => {}
                Some(seen) => seen.holders = place_of(&mut self.holders, file, Some(seen.holders))?,
            }
        }
        Ok(())
    }

    /// For each puzzle of a batch of the input: its match if it is to be dropped, or `None` if it is kept.
    pub(crate) fn sift(
        &mut self,
        batch: &Batch,
        keys: &[Option<Puzzle>],
    ) -> Result<Vec<Option<Match>>, Full> {
        if batch.is_first {
            self.files.push(batch.file.clone());
        }
        let alone = place_of(&mut self.holders, self.files.len() - 1, None)?;
        self.counts.read += keys.len() as u64;
        let mut matches = vec![None; keys.len()];
        for (slot, key) in keys.iter().enumerate() {
            let Some(key) = key else {
                self.counts.uncompared += 1;
                continue;
            };
            if let Some(&mut seen) = self.table.get_mut(key) {
                let first = self.count_match(seen);
                let is_against = first < self.counts.against.len();
                matches[slot] = Some(Match { is_against, file: self.files[first].clone(), line: seen.line });
            } else if !self.keep_repeats {
                self.table.insert(key, Seen { holders: alone, line: batch.line(slot) })?;
            }
        }
        Ok(matches)
    }

    /// Counts a dropped puzzle, and returns the first file that holds its class.
    fn count_match(&mut self, seen: Seen) -> usize {
        let at = |place: u32| self.holders[place as usize];
        let mut first = 0;
        for Holders { file, .. } in iter::successors(Some(at(seen.holders)), |it| it.earlier.map(at)) {
            if let Some(against) = self.counts.against.get_mut(file) {
                against.overlap += 1;
            }
            first = file;
        }
        *(if first < self.counts.against.len() {
            &mut self.counts.overlap
        } else {
            &mut self.counts.repeats
        }) += 1;
        first
    }
}

fn place_of(holders: &mut IndexSet<Holders>, file: usize, earlier: Option<u32>) -> Result<u32, Full> {
    u32::try_from(holders.insert_full(Holders { file, earlier }).0).map_err(|_| Full)
}
