//! Puzzles that a program holds in memory, one in each row of a column.

use std::borrow::Cow;
use std::slice;
use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::identity::Identity;
use super::malformed::MalformedPuzzle;
use super::open_list::Batches;
use super::parse::answer::read_answer;
use super::parse::cause::{Cause, Reading};
use super::parse::numbers::{answer_in_numbers, answer_in_scores, read_numbers, whole};
use super::parse::{read_cells, read_value};
use super::sizing::{MAX_BATCH_BYTES, ROW_BYTES, Sizing};
use crate::error::{Error, ErrorKind};
use crate::solver::Puzzle;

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
    /// The number of rows. It is called before the first row is taken.
    fn rows(&self) -> usize;

    /// The next row.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn next_row(&mut self) -> Result<Item<'_>, Error>;

    /// A hash of all rows, by which merging can tell that two reports count the same puzzles. It is called after the
    /// last row.
    fn fingerprint(&self) -> Option<u128> {
        None
    }
}

/// What a row of a [`Source`] holds. A row that is not a puzzle gets the status `malformed`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Item<'a> {
    /// 81 cells with any blank that the command takes, or 729 of pencil marks.
    Text(&'a [u8]),
    /// 81 numbers, with 0 for a blank, or 729 that are one-hot: nine for each cell, all 0 for a blank.
    Numbers(&'a [u8]),
    /// The same as floats. In an answer, they may also be a score for each digit of each cell, such as its probability.
    Floats(&'a [f32]),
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

impl<'a> Item<'a> {
    /// The puzzle in this row, as a list with this [offset](super::List::offset) would read it.
    ///
    /// # Errors
    ///
    /// The row is not a puzzle.
    pub fn to_puzzle(self, offset: u8) -> Result<Puzzle, MalformedPuzzle> {
        self.reading(offset).map_err(MalformedPuzzle)
    }

    /// The grid in this row, if any, when the row is read as an [answer](super::List::answer).
    pub fn to_answer(self, offset: u8) -> Option<Puzzle> {
        match self {
            Self::Text(bytes) => read_answer(&String::from_utf8_lossy(bytes), offset),
            Self::Floats(floats) => {
                answer_in_scores(&Vec::from_iter(floats.iter().map(|&it| it.into())), offset)
                    .or_else(|| answer_in_numbers(&as_bytes(floats), offset))
            }
            Self::Numbers(numbers) => answer_in_numbers(numbers, offset),
            Self::Puzzle(puzzle) => Some(puzzle.clone()),
            Self::Missing => None,
        }
    }

    /// The row as a kept value: text as it is, and numbers as the 81 cells of the answer that they give.
    pub(super) fn answer_text(self, offset: u8) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(bytes) => Some(String::from_utf8_lossy(bytes)),
            Self::Missing => None,
            _ => Some(
                self.to_answer(offset)
                    .map_or("a list of numbers, but not 81 or 729 of them".into(), |grid| {
                        grid.to_string().into()
                    }),
            ),
        }
    }

    #[inline]
    pub(super) fn reading(self, offset: u8) -> Reading {
        match self {
            Self::Text(bytes) => {
                bytes.try_into().ok().and_then(Puzzle::from_line).map_or_else(|| read_text(bytes, offset), Ok)
            }
            Self::Numbers(numbers) => read_numbers(numbers, offset),
            Self::Floats(floats) => read_numbers(&as_bytes(floats), offset),
            Self::Puzzle(puzzle) => Ok(puzzle.clone()),
            Self::Missing => Err(Cause::Missing),
        }
    }
}

fn as_bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().map(|&float| whole(float.into())).collect()
}

fn read_text(bytes: &[u8], offset: u8) -> Reading {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}').trim();
    read_cells(text, 0).or_else(|cause| read_value(text, offset).unwrap_or(Err(cause)))
}

/// Rows in memory, and perhaps an answer to each.
pub(super) struct RowSources<'a> {
    pub name: Arc<str>,
    pub puzzles: Box<dyn Source + 'a>,
    pub answers: Option<Box<dyn Source + 'a>>,
    /// The number of rows that came before these.
    pub before: usize,
}

/// Cuts a source into batches. A row's line is its number from 1.
pub(super) struct RowReader<'a> {
    sources: RowSources<'a>,
    offset: u8,
    read: usize,
    count: usize,
    sizing: Sizing,
    /// Filled once all rows are read, if the source has a fingerprint.
    identity: Arc<OnceLock<Identity>>,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(sources: RowSources<'a>, offset: u8, sizing: Sizing) -> Self {
        Self { read: 0, count: sources.puzzles.rows(), sources, offset, sizing, identity: Arc::default() }
    }
}

impl Batches for RowReader<'_> {
    fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        self.identity.clone()
    }

    fn bytes(&self) -> Option<u64> {
        Some(self.count.saturating_mul(ROW_BYTES) as u64)
    }

    fn batch_limit_mut(&mut self) -> &mut usize {
        &mut self.sizing.limit
    }

    fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        let size = self.sizing.rows(self.count - self.read);
        let RowSources { name, puzzles, answers, before } = &mut self.sources;
        if size == 0 {
            if let Some(fingerprint) = puzzles.fingerprint() {
                let fingerprint =
                    fingerprint ^ answers.as_ref().and_then(|it| it.fingerprint()).unwrap_or(0) >> 1;
                self.identity.get_or_init(|| Identity { fingerprint, ..Identity::default() });
            }
            return Ok(Fill::End);
        }
        batch.clear();
        batch.file = name.clone();
        batch.first_index = (*before + self.read) as u64 + 1;
        batch.is_first = self.read == 0;
        while batch.records() < size && batch.text_bytes() < MAX_BATCH_BYTES {
            self.read += 1;
            batch.push((*before + self.read) as u64, puzzles.next_row()?.reading(self.offset));
            if let Some(answers) = answers {
                batch.keep([answers.next_row()?.answer_text(self.offset)].into_iter());
            }
        }
        if let Some(bad) = batch.doubtful() {
            return Err(ErrorKind::Input.because(bad.cause.message()));
        }
        batch.bytes_read = (self.read * ROW_BYTES) as u64;
        Ok(Fill::Ready)
    }
}
