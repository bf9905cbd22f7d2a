//! Turns the rows of a table into batches.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::ArrowError;

use super::columns::{Cells, Leaf};
use super::guard::{ReadFailure, guarded};
use super::implied::Implied;
use super::pieces::{PIECE_BYTES, Pieces};
use super::texts::Texts;
use crate::arrays::weight;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::form::{Form, Heading};
use crate::input::options::ReadOptions;
use crate::input::parse::CELLS;
use crate::input::parse::choice::Choice;
use crate::input::parse::lines::{MAX_ROW_BYTES, too_long};
use crate::input::parse::solution::is_full;
use crate::input::source::Container;

/// How the rows of one file are read.
pub(super) struct Rows {
    pub container: Container,
    pub options: ReadOptions,
    pub form: Arc<Form>,
    pub leaves: Vec<Leaf>,
    /// The puzzle column and the kept columns, as indices into `leaves`.
    pub choice: Choice,
    pub implied: Implied,
}

/// The rows that have yet to go into a batch.
pub(super) struct Source {
    pieces: Pieces,
    /// The rows of the latest piece that did not fit into the last batch, with the number of the first, from 0.
    rest: Option<(u64, RecordBatch)>,
    /// Held back until the rows before it are out, so that it does not matter where a batch ends.
    failure: Option<Refusal>,
}

impl Source {
    pub(super) fn new(pieces: Pieces) -> Self {
        Self { pieces, rest: None, failure: None }
    }
}

impl Rows {
    /// Fills `batch`, which must be empty, with up to `size` consecutive rows, and returns what they weigh.
    pub(super) fn fill(&self, source: &mut Source, size: usize, batch: &mut Batch) -> Result<usize, Refusal> {
        batch.form = self.form.clone();
        source.failure.take().map_or(Ok(()), Err)?;
        guarded(self.container, || {
            let mut bytes = 0;
            while batch.records() < size && bytes < PIECE_BYTES {
                let next = || source.rest.take().map(Ok).or_else(|| source.pieces.next()).transpose();
                let (first, piece) = match guarded(self.container, next) {
                    Ok(Some(next)) => next,
                    Ok(None) => break,
                    Err(failure) if batch.records() == 0 => return Err(failure.into()),
                    Err(failure) => {
                        source.failure = Some(failure);
                        break;
                    }
                };
                if batch.records() == 0 {
                    batch.first_index = first + 1;
                } else if first + 1 != batch.first_index + batch.records() as u64 {
                    source.rest = Some((first, piece));
                    break;
                }
                let (count, weight) = fitting(&piece, first + 1, size - batch.records())?;
                let left = piece.num_rows() - count;
                source.rest = (left > 0).then(|| (first + count as u64, piece.slice(count, left)));
                let piece = with_implied(&piece.slice(0, count), first, &self.implied)?;
                self.add_rows(&piece, first + 1, batch)?;
                if let Heading::Table(form) = &self.form.heading {
                    batch.table.push((
                        first + 1,
                        RecordBatch::try_new(form.schema.clone(), piece.columns().into())?,
                    ));
                }
                bytes += if batch.table.is_empty() && self.choice.kept.is_empty() { 0 } else { weight };
            }
            Ok(bytes)
        })
    }

    fn add_rows(&self, piece: &RecordBatch, first_line: u64, batch: &mut Batch) -> Result<(), ReadFailure> {
        let offset = self.options.offset;
        let column = |leaf: usize| self.leaves[leaf].column_in(piece);
        let Choice { column: first, is_spread, ref kept, .. } = self.choice;
        let puzzles = match is_spread {
            true => {
                Cells::of_spread(&(first..first + CELLS).map(column).collect::<Result<Vec<_>, _>>()?, offset)?
            }
            false => Cells::of(&column(first)?)?,
        };
        let kept = kept.iter().enumerate().map(|(place, &leaf)| {
            let Some(leaf) = leaf else { return Ok(None) };
            let is_answer = Some(place) == self.options.answer_place();
            let cells = if is_answer {
                Cells::of(&column(leaf)?)
            } else {
                Texts::of(&column(leaf)?).map(Cells::Text)
            };
            let name = self.leaves[leaf].name();
            cells.map(Some).map_err(|cause| {
                Refusal::from(format!("the column {name:?} cannot be written as text ({cause})")).into()
            })
        });
        let kept = kept.collect::<Result<Vec<_>, ReadFailure>>()?;
        let others =
            self.choice.others.iter().map(|&leaf| Ok((self.leaves[leaf].name(), Cells::of(&column(leaf)?)?)));
        let others = others.collect::<Result<Vec<_>, ArrowError>>()?;
        for (row, line) in (0..piece.num_rows()).zip(first_line..) {
            let reading = puzzles.get(row).reading(offset);
            for (name, cells) in &others {
                if cells.get(row).reading(offset).is_ok_and(|other| !is_full(&other) && Ok(other) != reading)
                {
                    batch.skip_other_puzzle(line, name);
                }
            }
            batch.push(line, reading);
            batch.keep(kept.iter().map(|column| column.as_ref()?.get(row).answer_text(offset)));
        }
        Ok(())
    }
}

/// How many of the first rows of a piece, up to `most`, make a piece of the usual weight, and what they weigh.
pub(super) fn fitting(piece: &RecordBatch, first_line: u64, most: usize) -> Result<(usize, usize), Refusal> {
    let mut rows = piece.num_rows().min(most);
    loop {
        match piece
            .columns()
            .iter()
            .fold(0_usize, |sum, column| sum.saturating_add(weight(&column.slice(0, rows))))
        {
            bytes if rows == 1 && bytes > MAX_ROW_BYTES => return Err(too_long(first_line, "the row")),
            bytes if rows == 1 || bytes <= PIECE_BYTES => return Ok((rows, bytes)),
            bytes => rows = (rows / bytes.div_ceil(PIECE_BYTES)).max(1),
        }
    }
}

pub(super) fn with_implied(
    piece: &RecordBatch,
    first: u64,
    implied: &Implied,
) -> Result<RecordBatch, ArrowError> {
    let columns = piece.columns().iter().cloned().chain(implied.columns(first, piece.num_rows()));
    RecordBatch::try_new(implied.added_to(piece.schema_ref()).into(), columns.collect())
}
