//! Puzzles that a program holds in memory, one in each row of a column.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::Xxh3;

use super::batch::Batch;
use super::identity::Identity;
use super::parse::cause::{Cause, Reading};
use super::parse::{CELLS, read_cells, read_line};
use super::reader::Fill;
use super::sizing::Sizing;
use crate::solver::Puzzle;

/// What a row counts for when rows are shared out like the lines of a file.
const ROW_BYTES: usize = CELLS + 1;

/// Consecutive rows of a column.
#[derive(Default)]
pub struct Chunk {
    holds_numbers: bool,
    data: Vec<u8>,
    bounds: Vec<usize>,
    missing: Vec<u8>,
}

impl Chunk {
    /// Row `i` is `data[bounds[i]..bounds[i + 1]]`, unless `missing[i]` is set. It is text, or a number for each cell.
    pub fn new(
        holds_numbers: bool,
        data: Vec<u8>,
        bounds: Vec<usize>,
        missing: Vec<u8>,
    ) -> Result<Self, String> {
        let fits =
            bounds.len() == missing.len() + 1 && bounds.is_sorted() && bounds[missing.len()] <= data.len();
        fits.then_some(Self { holds_numbers, data, bounds, missing })
            .ok_or("the rows' bounds do not fit".into())
    }

    #[inline]
    fn reading(&self, row: usize) -> Reading {
        let bytes = &self.data[self.bounds[row]..self.bounds[row + 1]];
        if self.missing[row] != 0 {
            Err(Cause::Missing)
        } else if self.holds_numbers {
            read_numbers(bytes)
        } else {
            bytes.try_into().ok().and_then(Puzzle::from_line).map_or_else(|| read_text(bytes), Ok)
        }
    }
}

fn read_numbers(numbers: &[u8]) -> Reading {
    let cells: [u8; CELLS] = numbers.try_into().map_err(|_| Cause::Values(numbers.len()))?;
    if cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= 9 {
        return Ok(Puzzle::from_cells(cells));
    }
    Err(Cause::Value(1 + cells.iter().take_while(|&&cell| cell <= 9).count()))
}

fn read_text(bytes: &[u8]) -> Reading {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}').trim();
    read_cells(text, 0).or_else(|cause| read_line(text).unwrap_or(Err(cause)))
}

/// Cuts a column of known length into batches. A row's line is its number from 1.
pub(crate) struct Rows {
    name: Arc<str>,
    chunk: Chunk,
    taken: usize,
    read: usize,
    count: usize,
    sizing: Sizing,
    hash: Xxh3,
    /// It is there once all rows are read.
    pub identity: Arc<OnceLock<Identity>>,
}

impl Rows {
    pub(crate) fn new(name: &str, count: usize, batch_limit: usize, threads: usize) -> Self {
        let sizing = Sizing::new(batch_limit, threads);
        Self {
            name: name.into(),
            chunk: Chunk::default(),
            taken: 0,
            read: 0,
            count,
            sizing,
            hash: Xxh3::new(),
            identity: Arc::default(),
        }
    }

    /// Replaces the contents of `batch` with the next rows. `None` if `next_chunk` gives out too soon.
    pub(crate) fn read(&mut self, batch: &mut Batch, next_chunk: impl Fn() -> Option<Chunk>) -> Option<Fill> {
        let left = self.count - self.read;
        let size = self.sizing.quota(left * ROW_BYTES).div_ceil(ROW_BYTES).min(self.sizing.limit).min(left);
        if size == 0 {
            let _ = self.identity.set(Identity { fingerprint: self.hash.digest128(), ..Identity::default() });
            return Some(Fill::End);
        }
        self.sizing.note(size, size * ROW_BYTES, left * ROW_BYTES);
        batch.clear();
        (batch.file, batch.first_index, batch.is_first) =
            (self.name.clone(), self.read as u64 + 1, self.read == 0);
        for _ in 0..size {
            while self.taken == self.chunk.missing.len() {
                (self.chunk, self.taken) = (next_chunk()?, 0);
                self.hash.update(&self.chunk.data);
                self.hash.update(&self.chunk.missing);
            }
            self.read += 1;
            batch.push(self.read as u64, self.chunk.reading(self.taken));
            self.taken += 1;
        }
        Some(Fill::Ready)
    }
}
