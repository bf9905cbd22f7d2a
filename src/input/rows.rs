//! Puzzles that a program holds in memory, one in each row of a column.

use std::slice;
use std::sync::{Arc, OnceLock};

use super::batch::Batch;
use super::identity::Identity;
use super::parse::cause::{Cause, Reading};
use super::parse::{CELLS, read_cells, read_line};
use super::reader::Fill;
use super::sizing::Sizing;
use crate::error::Error;
use crate::solver::Puzzle;

/// What a row counts for when rows are shared out like the lines of a file.
const ROW_BYTES: usize = CELLS + 1;

/// Rows that each should hold a puzzle, for [`List::from_source`](super::List::from_source).
///
/// ```
/// use ninefold::input::{Item, List, Source};
///
/// struct Matrix<'a>(std::slice::ChunksExact<'a, u8>);
///
/// impl Source for Matrix<'_> {
///     fn rows(&self) -> usize {
///         self.0.len()
///     }
///
///     fn next_row(&mut self) -> Result<Item<'_>, ninefold::Error> {
///         Ok(self.0.next().map_or(Item::Missing, Item::Numbers))
///     }
/// }
///
/// let numbers = [[0; 81], [12; 81]].concat();
/// let list = List::from_source("matrix", Matrix(numbers.chunks_exact(81)));
/// let entries = list.entries()?.collect::<Result<Vec<_>, _>>()?;
/// assert!(entries[0].puzzle.is_ok() && entries[1].puzzle.is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
pub trait Source: Send {
    /// How many rows it has. It is asked before the first is taken.
    fn rows(&self) -> usize;

    /// The next row.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn next_row(&mut self) -> Result<Item<'_>, Error>;

    /// A hash of all rows, by which merging tells that two reports count the same. It is asked after the last.
    fn fingerprint(&self) -> Option<u128> {
        None
    }
}

/// What a row of a [`Source`] holds. One that is no puzzle gets the status `malformed`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Item<'a> {
    /// 81 cells with any blank that the command takes, or 729 of pencil marks.
    Text(&'a [u8]),
    /// 81 numbers, with 0 for a blank.
    Numbers(&'a [u8]),
    /// A puzzle that needs no reading.
    Puzzle(&'a Puzzle),
    /// Nothing, such as a null.
    Missing,
}

impl Source for slice::Iter<'_, Puzzle> {
    fn rows(&self) -> usize {
        self.len()
    }

    fn next_row(&mut self) -> Result<Item<'_>, Error> {
        Ok(self.next().map_or(Item::Missing, Item::Puzzle))
    }
}

impl Item<'_> {
    #[inline]
    fn reading(self) -> Reading {
        match self {
            Self::Text(bytes) => {
                bytes.try_into().ok().and_then(Puzzle::from_line).map_or_else(|| read_text(bytes), Ok)
            }
            Self::Numbers(numbers) => read_numbers(numbers),
            Self::Puzzle(puzzle) => Ok(puzzle.clone()),
            Self::Missing => Err(Cause::Missing),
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

/// Cuts a source into batches. A row's line is its number from 1.
pub(crate) struct RowReader<'a> {
    name: Arc<str>,
    source: Box<dyn Source + 'a>,
    read: usize,
    count: usize,
    pub(super) sizing: Sizing,
    /// It is there once all rows are read.
    pub(super) identity: Arc<OnceLock<Identity>>,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(name: Arc<str>, source: Box<dyn Source + 'a>, sizing: Sizing) -> Self {
        Self { name, read: 0, count: source.rows(), source, sizing, identity: Arc::default() }
    }

    /// The amount of work, in the unit of [`Batch::bytes_read`].
    pub(super) fn bytes(&self) -> u64 {
        self.count.saturating_mul(ROW_BYTES) as u64
    }

    /// Replaces the contents of `batch` with the next rows.
    pub(super) fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        let left = self.count - self.read;
        let supply = left.saturating_mul(ROW_BYTES);
        let size = self.sizing.quota(supply).div_ceil(ROW_BYTES).min(self.sizing.limit).min(left);
        if size == 0 {
            if let Some(fingerprint) = self.source.fingerprint() {
                self.identity.get_or_init(|| Identity { fingerprint, ..Identity::default() });
            }
            return Ok(Fill::End);
        }
        self.sizing.note(size, size * ROW_BYTES, supply);
        batch.clear();
        (batch.file, batch.first_index, batch.is_first) =
            (self.name.clone(), self.read as u64 + 1, self.read == 0);
        for _ in 0..size {
            self.read += 1;
            batch.push(self.read as u64, self.source.next_row()?.reading());
        }
        batch.bytes_read = (self.read * ROW_BYTES) as u64;
        Ok(Fill::Ready)
    }
}
