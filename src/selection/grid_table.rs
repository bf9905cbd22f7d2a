//! An exact map from grids to small values, in little memory even while it grows.

use std::collections::HashMap;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::likeness::Likeness;
use crate::error::{Error, ErrorKind};
use crate::input::{Batch, List};
use crate::pipeline::{InputLog, Pipeline};
use crate::solver::Puzzle;

/// Entries lie in chunks of this many, so that growing never copies them.
const CHUNK: usize = 1 << 12;

/// Two cells in a byte.
type Packed = [u8; 41];

#[derive(Debug, thiserror::Error)]
#[error("there are more than {} distinct puzzles, which is all that one run can hold", u32::MAX)]
pub(crate) struct Full;

impl From<Full> for Error {
    fn from(full: Full) -> Self {
        ErrorKind::Input.because(full.to_string())
    }
}

#[derive(Default)]
pub(crate) struct GridTable<V> {
    chunks: Vec<Vec<(Packed, V)>>,
    /// A hash table of places in `chunks`. While it grows it is in memory twice, but a bucket takes only five bytes.
    index: HashTable<u32>,
    /// Pencil marks are four times as large and rare, so they get a plain map.
    marks: HashMap<Puzzle, V>,
}

impl<V> GridTable<V> {
    pub(crate) fn get_mut(&mut self, grid: &Puzzle) -> Option<&mut V> {
        let Some(key) = grid.cells().map(pack) else { return self.marks.get_mut(grid) };
        let place = self.place_of(&key)?;
        Some(&mut self.chunks[place / CHUNK][place % CHUNK].1)
    }

    pub(crate) fn contains(&self, grid: &Puzzle) -> bool {
        grid.cells()
            .map_or_else(|| self.marks.contains_key(grid), |cells| self.place_of(&pack(cells)).is_some())
    }

    fn place_of(&self, key: &Packed) -> Option<usize> {
        self.index
            .find(xxh3_64(key), |&place| key_at(&self.chunks, place) == key)
            .map(|&place| place as usize)
    }

    /// Adds a grid that is not yet there.
    pub(crate) fn insert(&mut self, grid: &Puzzle, value: V) -> Result<(), Full> {
        let Some(key) = grid.cells().map(pack) else {
            self.marks.insert(grid.clone(), value);
            return Ok(());
        };
        let place = u32::try_from(self.index.len()).map_err(|_| Full)?;
        if self.chunks.last().is_none_or(|chunk| chunk.len() == CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[place as usize / CHUNK].push((key, value));
        self.index.insert_unique(xxh3_64(&key), place, |&place| xxh3_64(key_at(&self.chunks, place)));
        Ok(())
    }
}

impl GridTable<()> {
    /// The canonical forms of a list's puzzles. It shows `on_first` the first puzzle with each.
    pub(crate) fn of_list(
        pipeline: &Pipeline,
        list: List,
        on_first: &mut dyn FnMut(&Puzzle),
    ) -> Result<(Self, InputLog), Error> {
        let mut table = Self::default();
        let work = |(): &mut (), batch: &Batch, forms: &mut Vec<_>| {
            *forms = batch.puzzles().iter().map(|puzzle| (puzzle.clone(), puzzle.canonical())).collect();
            Ok(())
        };
        let log = pipeline.stream(
            (list, Likeness::BATCH_LIMIT),
            || (),
            work,
            |forms, _| {
                for (puzzle, form) in forms {
                    if !table.contains(form) {
                        table.insert(form, ())?;
                        on_first(puzzle);
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok((table, log))
    }
}

fn key_at<V>(chunks: &[Vec<(Packed, V)>], place: u32) -> &Packed {
    &chunks[place as usize / CHUNK][place as usize % CHUNK].0
}

fn pack(cells: &[u8; 81]) -> Packed {
    std::array::from_fn(|byte| cells[2 * byte] << 4 | cells.get(2 * byte + 1).unwrap_or(&0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_that_differ_in_two_cells_at_most_stay_apart_across_chunks() {
        let grid = |number: usize| {
            let mut cells = [0; 81];
            cells[number % 81] = (number / 81 % 9 + 1) as u8;
            cells[(number + 1) % 81] = (number / 729) as u8;
            Puzzle::from_cells(cells)
        };
        let mut table = GridTable::default();
        let numbers = 0..2 * CHUNK - 1000;
        for number in numbers.clone() {
            assert_eq!(table.get_mut(&grid(number)), None);
            table.insert(&grid(number), number).unwrap();
        }
        numbers.for_each(|number| assert_eq!(table.get_mut(&grid(number)).copied(), Some(number)));
    }
}
