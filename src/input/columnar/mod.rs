//! Parquet, Arrow and NumPy files.
//!
//! Each is read as a sequence of Arrow record batches, here called *pieces* to tell them from ninefold's own batches.
//! A row's line is its number from 1.

mod columns;
mod formats;
mod guard;
mod limits;
mod npy;
mod number_lists;
mod texts;
mod value_writer;

use std::io::Seek;
use std::ops::Range;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{ArrowError, SchemaRef};

use super::batch::Batch;
use super::error::Refusal;
use super::options::ReadOptions;
use super::parse::CELLS;
use super::parse::columns::choose_a_column;
use super::parse::numbers::seems_offset_by_one;
use super::rows::Item;
use super::sizing::{ROW_BYTES, Sizing};
use super::source::{ColumnarFile, Container};
use super::table::Choice;
use super::table_rows::TableRows;
use columns::{Cells, Leaf};
use formats::{Pieces, ShardSlot};
use guard::{ReadFailure, guarded};
use limits::PIECE_BYTES;
use texts::Texts;

pub(super) struct ColumnarReader {
    input: ColumnarFile,
    options: ReadOptions,
    schema: SchemaRef,
    leaves: Vec<Leaf>,
    /// The puzzle column and the kept columns, as indices into `leaves`.
    choice: Choice,
    pieces: Pieces,
    /// The rows of the latest piece that did not fit into the last batch, with the number of the first of them, from
    /// 0.
    rest: Option<(u64, RecordBatch)>,
    /// The number of rows that are yet to come. It is a guess if the file does not tell.
    left: usize,
    /// How many bytes of the file have been read.
    pub position: u64,
}

impl ColumnarReader {
    /// Opens the file and chooses its columns. Returns `None` for a table without rows. `number` is the input's
    /// position in its list, from 0.
    pub(super) fn open(
        input: ColumnarFile,
        options: &ReadOptions,
        number: u64,
    ) -> Result<Option<Self>, Refusal> {
        guarded(input.container, || {
            let Some(head) = formats::head(&input)? else { return Ok(None) };
            let leaves = Leaf::all(&head.schema());
            let choice = choose(&head, &leaves, options)?;
            let puzzle = choice.column..choice.column + if choice.is_spread { CELLS } else { 1 };
            let needed = puzzle.chain(choice.kept.iter().copied()).map(|leaf| leaves[leaf].root());
            let needed = (!options.originals).then(|| Vec::from_iter(needed));
            let slot = options.shard.map(|shard| ShardSlot::new(shard, number));
            let (schema, rows, pieces) = formats::open(&input, needed, slot)?;
            let left = rows.unwrap_or(input.file.metadata()?.len() as usize / ROW_BYTES);
            let options = options.clone();
            let reader =
                Self { input, options, schema, leaves, choice, pieces, rest: None, left, position: 0 };
            refuse_a_missing_offset(&reader.puzzles(&head)?, head.num_rows(), &reader.options)?;
            Ok(Some(reader))
        })
    }

    /// Fills `batch`, which must be empty, with consecutive rows. At the end of the file the batch stays empty.
    pub(super) fn read(&mut self, batch: &mut Batch, sizing: &mut Sizing) -> Result<(), Refusal> {
        let size = sizing.rows(self.left.max(1));
        let container = self.input.container;
        let mut table = TableRows { container, schema: self.schema.clone(), pieces: Vec::new() };
        let mut bytes = 0;
        guarded(container, || {
            while batch.records() < size && bytes < PIECE_BYTES {
                let Some((first, piece)) =
                    self.rest.take().map(Ok).or_else(|| self.pieces.next()).transpose()?
                else {
                    break;
                };
                if batch.records() == 0 {
                    batch.first_index = first + 1;
                }
                let follows = first + 1 == batch.first_index + batch.records() as u64;
                let count = if follows { piece.num_rows().min(size - batch.records()) } else { 0 };
                self.rest = (count < piece.num_rows())
                    .then(|| (first + count as u64, piece.slice(count, piece.num_rows() - count)));
                if !follows {
                    break;
                }
                let piece = piece.slice(0, count);
                bytes += self.add_rows(&piece, first + 1, batch)?;
                table.pieces.push((first + 1, piece));
            }
            self.position = self.position.max((&self.input.file).stream_position()?);
            Ok(())
        })?;
        self.left = self.left.checked_sub(batch.records()).filter(|&left| left > 0).unwrap_or(sizing.limit);
        batch.table = (self.options.originals && container != Container::NumPy).then_some(table);
        Ok(())
    }

    /// Adds the rows of `piece` to `batch`. Returns about how many bytes of their values the batch now keeps in
    /// memory.
    fn add_rows(&self, piece: &RecordBatch, first_line: u64, batch: &mut Batch) -> Result<usize, ArrowError> {
        let puzzles = self.puzzles(piece)?;
        let offset = self.options.offset;
        let kept = self.choice.kept.iter().enumerate().map(|(place, &leaf)| {
            let column = self.leaves[leaf].column_in(piece)?;
            if Some(place) == self.options.answer_place() {
                Cells::of(&column)
            } else {
                Texts::of(&column).map(Cells::Text)
            }
        });
        let kept = kept.collect::<Result<Vec<_>, _>>()?;
        for row in 0..piece.num_rows() {
            batch.push(first_line + row as u64, puzzles.get(row).reading(offset));
            batch.keep(kept.iter().map(|column| column.get(row).answer_text(offset)));
        }
        if !self.options.originals && kept.is_empty() {
            return Ok(0);
        }
        Ok(piece.columns().iter().filter_map(|column| column.to_data().get_slice_memory_size().ok()).sum())
    }

    fn puzzles(&self, piece: &RecordBatch) -> Result<Cells, ArrowError> {
        let Choice { column, is_spread, .. } = self.choice;
        if is_spread {
            Cells::of_spread(&self.columns(piece, column..column + CELLS)?, self.options.offset)
        } else {
            Cells::of(&self.leaves[column].column_in(piece)?)
        }
    }

    fn columns(&self, piece: &RecordBatch, leaves: Range<usize>) -> Result<Vec<ArrayRef>, ArrowError> {
        self.leaves[leaves].iter().map(|leaf| leaf.column_in(piece)).collect()
    }
}

/// Fails if no offset was given, yet most of the first `rows` rows seem to have 1 for a blank and 2 to 10 for the
/// digits.
fn refuse_a_missing_offset(cells: &Cells, rows: usize, options: &ReadOptions) -> Result<(), Refusal> {
    let is_offset = |&row: &usize| matches!(cells.get(row), Item::Numbers(it) if seems_offset_by_one(it));
    if options.offset == 0 && 2 * (0..rows).filter(is_offset).count() > rows {
        let cause =
            Refusal::from("its cells go from 1 to 10; if 1 is a blank and 2 to 10 are the digits, use ");
        return Err(cause.choice("offset", "1"));
    }
    Ok(())
}

/// Chooses the puzzle column as for a table in text, from one of the first values of each column.
fn choose(head: &RecordBatch, leaves: &[Leaf], options: &ReadOptions) -> Result<Choice, ReadFailure> {
    // A column that cannot be turned into text holds no puzzle.
    let columns = Vec::from_iter(leaves.iter().map(|leaf| Cells::of(&leaf.column_in(head).ok()?).ok()));
    let first_value = |cells: &Cells| {
        let values = (0..head.num_rows()).filter_map(|row| cells.get(row).answer_text(options.offset));
        Some(values.take(8).max_by_key(|value| value.len() == CELLS)?.into_owned())
    };
    let names = Vec::from_iter(leaves.iter().map(Leaf::name));
    let values =
        Vec::from_iter(columns.iter().map(|cells| cells.as_ref().and_then(first_value).unwrap_or_default()));
    let choice = Choice::among(&names, &values, options).or_else(|refusal| match options.column_may_lack {
        true => Choice::among(&names, &values, &ReadOptions { column: None, ..options.clone() }),
        false => Err(refusal),
    });
    if options.column.is_none() && !matches!(choice, Ok(Some(_))) {
        columns
            .iter()
            .flatten()
            .try_for_each(|cells| refuse_a_missing_offset(cells, head.num_rows(), options))?;
    }
    let none = || format!("none of its columns holds a puzzle: it has {:?}", &names[..names.len().min(30)]);
    Ok(choice?.ok_or_else(|| choose_a_column(&none()))?)
}
