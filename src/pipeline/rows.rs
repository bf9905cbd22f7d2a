//! Rows that are passed on as they came: lines of text under their header, or rows of a table under its schema.

use std::sync::Arc;

#[cfg(feature = "arrow")]
use {
    super::table_rows, crate::error::ErrorKind, crate::input::Heading, arrow_array::RecordBatch,
    arrow_schema::ArrowError,
};

use crate::error::Error;
use crate::input::{Batch, Form};

/// Some rows of a list, as they came. A [`RowFile`](crate::output::RowFile) writes them.
#[derive(Debug, Default)]
pub struct Rows {
    /// The name and the form of their input. It is `None` until that input has shown a puzzle.
    pub(crate) origin: Option<(Arc<str>, Arc<Form>)>,
    lines: Vec<u64>,
    text: Vec<u8>,
    #[cfg(feature = "arrow")]
    pub(crate) tables: Vec<RecordBatch>,
}

/// A row that is held back until the input ends, because it may be sorted or drawn for a sample.
pub(crate) struct HeldRow {
    line: u64,
    content: HeldContent,
}

enum HeldContent {
    Text(Box<[u8]>),
    /// A table, and a row's place in it.
    #[cfg(feature = "arrow")]
    Table(Arc<RecordBatch>, usize),
}

impl Rows {
    /// The line at which each starts in its file. Rows of tables and of memory count from 1.
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// Their text, with line ends and without a header. It is empty for rows of Parquet and Arrow.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The rows of the puzzles in these slots, which must ascend.
    pub(crate) fn of(batch: &Batch, slots: &[usize]) -> Result<Self, Error> {
        let mut rows = Self {
            origin: (!batch.puzzles().is_empty()).then(|| (batch.file.clone(), batch.form.clone())),
            lines: slots.iter().map(|&slot| batch.line(slot)).collect(),
            ..Self::default()
        };
        #[cfg(feature = "arrow")]
        if let Heading::Table(_) = batch.form.heading {
            rows.tables = table_rows::at_lines(&batch.table, &rows.lines).map_err(refusal)?;
            return Ok(rows);
        }
        for &slot in slots {
            rows.text.extend_from_slice(&batch.original(slot));
        }
        Ok(rows)
    }

    /// They have no `origin`, since the batches that they came from have passed on their headings.
    pub(crate) fn of_held(held: &[HeldRow]) -> Result<Self, Error> {
        let mut rows = Self { lines: held.iter().map(|row| row.line).collect(), ..Self::default() };
        #[cfg(feature = "arrow")]
        let mut of_tables = Vec::new();
        for row in held {
            match &row.content {
                HeldContent::Text(text) => rows.text.extend_from_slice(text),
                #[cfg(feature = "arrow")]
                HeldContent::Table(table, place) => of_tables.push((table, *place)),
            }
        }
        #[cfg(feature = "arrow")]
        if !of_tables.is_empty() {
            rows.tables.push(joined(&of_tables).map_err(refusal)?);
        }
        Ok(rows)
    }
}

impl HeldRow {
    /// Copies of the rows in these slots, which must ascend. They do not keep the rest of the batch in memory.
    pub(crate) fn of(batch: &Batch, slots: &[usize]) -> Result<Vec<Self>, Error> {
        let held = |(&slot, content)| Self { line: batch.line(slot), content };
        #[cfg(feature = "arrow")]
        if let Heading::Table(_) = batch.form.heading {
            let tables = Rows::of(batch, slots)?.tables.into_iter().map(Arc::new);
            let contents = tables.flat_map(|table| {
                (0..table.num_rows()).map(move |place| HeldContent::Table(table.clone(), place))
            });
            return Ok(slots.iter().zip(contents).map(held).collect());
        }
        let contents = slots.iter().map(|&slot| HeldContent::Text(batch.original(slot).into()));
        Ok(slots.iter().zip(contents).map(held).collect())
    }
}

/// One table of these rows of others.
#[cfg(feature = "arrow")]
fn joined(rows: &[(&Arc<RecordBatch>, usize)]) -> Result<RecordBatch, ArrowError> {
    let mut tables = indexmap::IndexMap::new();
    let mut places = Vec::new();
    for &(table, place) in rows {
        let (number, _) = tables.insert_full(Arc::as_ptr(table), &**table);
        places.push((number, place..place + 1));
    }
    table_rows::gathered(&Vec::from_iter(tables.into_values()), &places)
}

#[cfg(feature = "arrow")]
fn refusal(cause: ArrowError) -> Error {
    ErrorKind::Input.because(format!("cannot pass on the rows of this table: {cause}"))
}
