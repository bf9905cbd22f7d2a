//! The rows of a Parquet or Arrow table as they came, with all their columns.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, UInt64Array};
use arrow_schema::{ArrowError, DataType, SchemaRef};
use arrow_select::take::take_record_batch;

use super::source::Container;

#[derive(Clone)]
pub(crate) struct TableRows {
    pub container: Container,
    pub schema: SchemaRef,
    /// Consecutive rows, each piece with the line number of its first row.
    pub(super) pieces: Vec<(u64, RecordBatch)>,
}

impl TableRows {
    /// Copies the rows at these lines. The lines must be in ascending order.
    pub(crate) fn at(&self, mut lines: &[u64]) -> Result<Vec<RecordBatch>, ArrowError> {
        let mut taken = Vec::new();
        for (first, piece) in &self.pieces {
            let count = lines.partition_point(|line| line - first < piece.num_rows() as u64);
            let own = &lines[..count];
            lines = &lines[count..];
            if !own.is_empty() {
                let rows = take_record_batch(
                    piece,
                    &UInt64Array::from_iter_values(own.iter().map(|it| it - first)),
                )?;
                taken
                    .push(RecordBatch::try_new(rows.schema(), rows.columns().iter().map(compact).collect())?);
            }
        }
        Ok(taken)
    }
}

/// Frees the unused text in a column of views, which would otherwise keep the text of all the rows that it was taken
/// from.
fn compact(column: &ArrayRef) -> ArrayRef {
    match column.data_type() {
        DataType::Utf8View => Arc::new(column.as_string_view().gc()),
        DataType::BinaryView => Arc::new(column.as_binary_view().gc()),
        _ => column.clone(),
    }
}
