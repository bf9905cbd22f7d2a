//! Finds the puzzles whose class has been seen before.

mod table;

use std::iter;
use std::sync::Arc;

use indexmap::IndexSet;

use super::derived::{Derived, Deriver};
use super::pipeline::{Feed, Flow, Pipeline};
use crate::input::{Batch, Entry, InputError};
use crate::solver::{Backend, Puzzle};
use table::{Full, GridTable};

/// Small batches keep the memory of those in flight slight beside that of the table.
pub(crate) const KEY_BATCH: usize = 2048;

/// Gives `consume` each batch with the key of each of its puzzles, in order.
pub(crate) fn keys<E: From<InputError>>(
    pipeline: &Pipeline,
    reader: impl Feed<Batch = Batch>,
    (key, backend): (Derived, Backend),
    mut consume: impl FnMut(&Batch, &[Option<Puzzle>]) -> Flow<E>,
) -> Result<(), E> {
    let work =
        |deriver: &mut Deriver, batch: &Batch, keys: &mut Vec<_>| deriver.derive(key, batch.puzzles(), keys);
    pipeline.run(reader, || Deriver::new(backend), work, |batch, keys| consume(batch, keys)).map(drop)
}

/// A dropped puzzle, by its place in its batch, and the first puzzle of its class.
pub(crate) struct Match<'a> {
    pub slot: usize,
    pub index: u64,
    pub key: &'a Puzzle,
    pub is_against: bool,
    pub file: &'a str,
    pub line: u64,
}

#[derive(Default)]
pub(crate) struct DedupeCounts {
    pub read: u64,
    pub repeats: u64,
    /// The puzzles dropped for being in any of the lists to check against.
    pub overlap: u64,
    pub keyless: u64,
    pub against: Vec<AgainstCounts>,
}

#[derive(Default)]
pub(crate) struct AgainstCounts {
    pub name: String,
    pub read: u64,
    pub keyless: u64,
    /// The input's puzzles that have a match in this list, whether or not they have one in another.
    pub overlap: u64,
}

/// Where a class was seen: a place in `Classes::holders`, and its first line in the first of those files.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Seen {
    holders: u32,
    line: u64,
}

/// A list of the files that hold a class, as its last file and the place of the rest. Classes share these lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holders {
    file: usize,
    earlier: Option<u32>,
}

/// The classes seen so far. All lists to check against come before the first input.
#[derive(Default)]
pub(crate) struct Classes {
    keep_repeats: bool,
    table: GridTable<Seen>,
    /// The names of the lists to check against, and then of the inputs.
    files: Vec<Arc<str>>,
    holders: IndexSet<Holders>,
    pub counts: DedupeCounts,
}

impl Classes {
    pub(crate) fn new(keep_repeats: bool) -> Self {
        Self { keep_repeats, ..Self::default() }
    }

    pub(crate) fn begin_against(&mut self, name: String) {
        self.files.push(name.as_str().into());
        self.counts.against.push(AgainstCounts { name, ..AgainstCounts::default() });
    }

    /// Notes a batch of the list that was begun last.
    pub(crate) fn note_against(&mut self, batch: &Batch, keys: &[Option<Puzzle>]) -> Result<(), Full> {
        let file = self.files.len() - 1;
        let alone = place_of(&mut self.holders, file, None)?;
        self.counts.against[file].read += keys.len() as u64;
        for (slot, key) in keys.iter().enumerate() {
            let Some(key) = key else {
                self.counts.against[file].keyless += 1;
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

    /// Gives each puzzle of an input's batch to `keep` by its slot, or to `discard`.
    pub(crate) fn sift(
        &mut self,
        batch: &Batch,
        keys: &[Option<Puzzle>],
        mut keep: impl FnMut(usize),
        mut discard: impl FnMut(&Match),
    ) -> Result<(), Full> {
        if batch.is_first {
            self.files.push(batch.file.clone());
        }
        let alone = place_of(&mut self.holders, self.files.len() - 1, None)?;
        self.counts.read += keys.len() as u64;
        for (entry, index) in batch.entries().zip(batch.first_index..) {
            let Entry::Puzzle { line, slot } = entry else { continue };
            let Some(key) = &keys[slot] else {
                self.counts.keyless += 1;
                keep(slot);
                continue;
            };
            if let Some(&mut seen) = self.table.get_mut(key) {
                let first = self.count_match(seen);
                let is_against = first < self.counts.against.len();
                discard(&Match { slot, index, key, is_against, file: &self.files[first], line: seen.line });
                continue;
            }
            if !self.keep_repeats {
                self.table.insert(key, Seen { holders: alone, line })?;
            }
            keep(slot);
        }
        Ok(())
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
