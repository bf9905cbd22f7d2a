//! Chooses the columns of a table, and turns its rows into batches.

use std::sync::Arc;

use ::parquet::arrow::ARROW_SCHEMA_META_KEY;
use arrow_array::RecordBatch;
use arrow_schema::ArrowError;

use super::columns::{Cells, Leaf};
use super::guard::{ReadFailure, guarded};
use super::implied::Implied;
use super::ipc::ArrowFile;
use super::npy::NpyFile;
use super::parquet::ParquetFile;
use super::pieces::{PIECE_BYTES, Pieces, ShardSlot, Table};
use super::texts::Texts;
use crate::arrays::weight;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::form::{Form, Heading};
use crate::input::format::InputFormat;
use crate::input::location::Input;
use crate::input::options::ReadOptions;
use crate::input::parse::choice::{Choice, choose_a_column};
use crate::input::parse::lines::{MAX_ROW_BYTES, too_long};
use crate::input::parse::solution::is_full;
use crate::input::parse::{CELLS, read_value};
use crate::input::sizing::Sizing;
use crate::input::source::{Container, StoredFile};
use crate::input::table_rows::TableForm;

/// The number of rows that are read to tell which column holds the puzzles.
const HEAD_ROWS: usize = 256;

pub(in crate::input) struct ColumnarReader {
    container: Container,
    options: ReadOptions,
    form: Arc<Form>,
    leaves: Vec<Leaf>,
    /// The puzzle column and the kept columns, as indices into `leaves`.
    choice: Choice,

    pieces: Pieces,
    /// The rows of the latest piece that did not fit into the last batch, with the number of the first, from 0.
    rest: Option<(u64, RecordBatch)>,
    implied: Implied,
    /// The size of the file, the rows that this shard can expect of it, and those that it has had.
    size: [u64; 3],
    pub is_finished: bool,
}

impl ColumnarReader {
    /// Opens `inputs[number]` and chooses its columns. Returns `None` for a table without rows.
    pub(in crate::input) fn open(
        StoredFile { file, container }: StoredFile,
        format: InputFormat,
        options: &ReadOptions,
        (inputs, number): (&[Input], usize),
    ) -> Result<Option<Self>, Refusal> {
        guarded(container, || {
            let bytes = file.metadata()?.len();
            let passes_rows = options.originals && container != Container::NumPy;
            let mut implied = Implied::default();
            let mut leaves_of = |table: &dyn Table| {
                if container != Container::NumPy {
                    implied.add_partitions(&table.schema(), inputs, number);
                }
                if passes_rows {
                    implied.add_index(&table.schema(), table.rows());
                }
                Leaf::all(&implied.added_to(&table.schema()))
            };
            let (leaves, table): (_, Box<dyn Table>) = match container {
                Container::Parquet => {
                    let table = ParquetFile::open(file, passes_rows)?;
                    let mut leaves = leaves_of(&table);
                    leaves.iter_mut().for_each(|leaf| leaf.stored_as = table.stored_as(&leaf.path));
                    (leaves, Box::new(table))
                }
                Container::NumPy => NpyFile::open(file).map(|it| (leaves_of(&it), Box::new(it) as _))?,
                _ => ArrowFile::open(file, container).map(|it| (leaves_of(&it), Box::new(it) as _))?,
            };
            let all = Vec::from_iter(0..table.schema().fields().len());
            let Some((_, head)) = table.pieces(&all, None)?.next().transpose()? else { return Ok(None) };
            let head = with_implied(&head.slice(0, fitting(&head, 1, HEAD_ROWS)?.0), 0, &implied)?;
            let choice = choose(&head, &leaves, options)?;
            let puzzle = choice.column..choice.column + if choice.is_spread { CELLS } else { 1 };
            let roots = Vec::from_iter(
                puzzle.chain(choice.kept.clone()).chain(choice.others.clone()).map(|it| leaves[it].root),
            );
            let needed = Vec::from_iter(all.into_iter().filter(|root| passes_rows || roots.contains(root)));
            let slot = options.shard.map(|shard| ShardSlot::new(shard, number as u64));
            let heading = if passes_rows {
                Heading::Table(table_form(container, &*table, &implied)?.into())
            } else {
                Heading::Nothing
            };
            let column = (container != Container::NumPy).then(|| leaves[choice.column].name());
            Ok(Some(Self {
                container,
                options: options.clone(),
                form: Form { format: Some(format), separator: None, column, heading }.into(),
                pieces: table.pieces(&needed, slot)?,
                rest: None,
                size: [bytes, table.rows() / slot.map_or(1, |it| it.count), 0],
                is_finished: false,
                leaves,
                choice,
                implied,
            }))
        })
    }

    /// Fills `batch`, which must be empty, with consecutive rows. At the end of the file the batch stays empty.
    pub(in crate::input) fn read(&mut self, batch: &mut Batch, sizing: &mut Sizing) -> Result<(), Refusal> {
        let left = self.size[1].checked_sub(self.size[2]).filter(|&left| left > 0);
        let size = sizing.rows(left.map_or(sizing.limit, |left| left as usize));
        let mut bytes = 0;
        guarded(self.container, || {
            while batch.records() < size && bytes < PIECE_BYTES {
                let Some((first, piece)) =
                    self.rest.take().map(Ok).or_else(|| self.pieces.next()).transpose()?
                else {
                    break;
                };
                if batch.records() == 0 {
                    batch.first_index = first + 1;
                } else if first + 1 != batch.first_index + batch.records() as u64 {
                    self.rest = Some((first, piece));
                    break;
                }
                let (count, weight) = fitting(&piece, first + 1, size - batch.records())?;
                let left = piece.num_rows() - count;
                self.rest = (left > 0).then(|| (first + count as u64, piece.slice(count, left)));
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
            Ok(())
        })?;
        self.size[2] += batch.records() as u64;
        self.is_finished = batch.is_empty();
        batch.form = self.form.clone();
        Ok(())
    }

    /// About how many bytes of the file have been read.
    pub(in crate::input) fn position(&self) -> u64 {
        let [bytes, expected, had] = self.size;
        (bytes as f64 * (had as f64 / expected.max(1) as f64).min(1.0)) as u64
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
            let is_answer = Some(place) == self.options.answer_place();
            let cells = if is_answer {
                Cells::of(&column(leaf)?)
            } else {
                Texts::of(&column(leaf)?).map(Cells::Text)
            };
            let name = self.leaves[leaf].name();
            cells.map_err(|cause| {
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
            batch.keep(kept.iter().map(|column| column.get(row).answer_text(offset)));
        }
        Ok(())
    }
}

/// How many of the first rows of a piece, up to `most`, make a piece of the usual weight, and what they weigh.
fn fitting(piece: &RecordBatch, first_line: u64, most: usize) -> Result<(usize, usize), Refusal> {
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

fn with_implied(piece: &RecordBatch, first: u64, implied: &Implied) -> Result<RecordBatch, ArrowError> {
    let columns = piece.columns().iter().cloned().chain(implied.columns(first, piece.num_rows()));
    RecordBatch::try_new(implied.added_to(piece.schema_ref()).into(), columns.collect())
}

fn table_form(container: Container, table: &dyn Table, implied: &Implied) -> Result<TableForm, ReadFailure> {
    let parquet = table.parquet_form();
    let is_opaque = parquet.as_ref().is_some_and(|form| {
        form.declared.is_none() && form.metadata.iter().any(|pair| pair.key == ARROW_SCHEMA_META_KEY)
    });
    let why = "it cannot be added beside a column of a type that Arrow does not have";
    let uncarried = implied.fields.first().filter(|_| is_opaque).map(|field| (field.name().clone(), why));
    Ok(TableForm {
        container,
        schema: implied.added_to(&table.schema()).into(),
        parquet: parquet.map(|form| implied.added_to_parquet(form)).transpose()?,
        uncarried: table.uncarried().or(uncarried),
    })
}

/// Chooses the puzzle column as for a table in text, from one of the first values of each column.
fn choose(head: &RecordBatch, leaves: &[Leaf], options: &ReadOptions) -> Result<Choice, ReadFailure> {
    let puzzle_in = |value: &str| read_value(value, options.offset);
    // A column that cannot be turned into text holds no puzzle.
    let telling_value = |leaf: &Leaf| {
        let cells = Cells::of(&leaf.column_in(head).ok()?).ok()?;
        let values = (0..head.num_rows()).filter_map(|row| cells.text(row)).take(8);
        values.max_by_key(|value| {
            (puzzle_in(value).map(|it| (value.contains('2'), it.is_ok())), value.len() == 1)
        })
    };
    let names = Vec::from_iter(leaves.iter().map(Leaf::name));
    let values = Vec::from_iter(leaves.iter().map(|leaf| telling_value(leaf).unwrap_or_default()));
    let none = || format!("none of its columns holds a puzzle: it has {:?}", &names[..names.len().min(30)]);
    Ok(Choice::among(&names, &values, options)?.ok_or_else(|| choose_a_column(&none()))?)
}
