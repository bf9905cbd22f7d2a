//! Rows that are passed on as they came: text under its header, or rows of a table under its schema.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, SchemaRef};
use arrow_select::interleave::interleave_record_batch;

use crate::error::{Error, ErrorKind};
use crate::input::{Batch, Container};

/// Some rows in order, of one kind or the other.
#[derive(Default)]
pub(crate) struct Passed {
    /// Their input's name and heading, if that has shown a puzzle.
    pub origin: Option<(Arc<str>, Heading)>,
    pub text: Vec<u8>,
    pub tables: Vec<RecordBatch>,
}

#[derive(Clone)]
pub(crate) enum Heading {
    Text(Option<Arc<str>>),
    Table(Container, SchemaRef),
}

/// A row that waits for the end of the input.
pub(crate) enum HeldRow {
    Text(Box<[u8]>),
    Table(Arc<RecordBatch>, usize),
}

impl Passed {
    /// The puzzles in these slots, which ascend.
    pub(crate) fn of(batch: &Batch, slots: &[usize]) -> Result<Self, Error> {
        let (heading, mut passed) = (Heading::of(batch), Self::default());
        match &batch.table {
            Some(table) => {
                passed.tables =
                    table.at(&Vec::from_iter(slots.iter().map(|&it| batch.line(it)))).map_err(refusal)?;
            }
            None => slots.iter().for_each(|&slot| passed.text.extend_from_slice(&batch.original(slot))),
        }
        Ok(Self { origin: (!batch.puzzles().is_empty()).then(|| (batch.file.clone(), heading)), ..passed })
    }

    /// Their heading has come before them.
    pub(super) fn of_held(rows: &[HeldRow]) -> Result<Self, Error> {
        let (mut passed, mut tables, mut numbers, mut places) =
            (Self::default(), Vec::new(), HashMap::new(), Vec::new());
        for row in rows {
            match row {
                HeldRow::Text(text) => passed.text.extend_from_slice(text),
                HeldRow::Table(table, row) => {
                    let number = *numbers.entry(Arc::as_ptr(table)).or_insert(tables.len());
                    tables.extend((number == tables.len()).then_some(&**table));
                    places.push((number, *row));
                }
            }
        }
        if !places.is_empty() {
            passed.tables.push(interleave_record_batch(&tables, &places).map_err(refusal)?);
        }
        Ok(passed)
    }
}

impl Heading {
    fn of(batch: &Batch) -> Self {
        let of_text = || Self::Text(batch.header.clone());
        batch.table.as_ref().map_or_else(of_text, |table| Self::Table(table.container, table.schema.clone()))
    }

    /// Whether rows of both can go under one.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(ours), Self::Text(theirs)) => ours == theirs,
            (Self::Table(_, ours), Self::Table(_, theirs)) => ours.fields() == theirs.fields(),
            _ => false,
        }
    }
}

impl HeldRow {
    /// The puzzles in these slots, which ascend. They hold on to no others.
    pub(super) fn of(batch: &Batch, slots: &[usize]) -> Result<Vec<Self>, Error> {
        if batch.table.is_none() {
            return Ok(slots.iter().map(|&slot| Self::Text(batch.original(slot).into())).collect());
        }
        let rows =
            |table: Arc<RecordBatch>| (0..table.num_rows()).map(move |row| Self::Table(table.clone(), row));
        Ok(Passed::of(batch, slots)?.tables.into_iter().map(Arc::new).flat_map(rows).collect())
    }
}

fn refusal(cause: ArrowError) -> Error {
    ErrorKind::Input.because(format!("cannot pass on the rows of this table: {cause}"))
}
