//! The rows of a Parquet or Arrow table as they came, with all their columns.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, make_array};
use arrow_data::transform::MutableArrayData;
use arrow_schema::{ArrowError, DataType, SchemaRef};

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
                let columns = piece.columns().iter().map(|column| copy_rows(column, own, *first));
                taken.push(RecordBatch::try_new(piece.schema(), columns.collect::<Result<_, _>>()?)?);
            }
        }
        Ok(taken)
    }
}

/// The values at these lines, of a column that starts at `first_line`. arrow-select's `take` would do the same, but that
/// crate is built without optimisation.
fn copy_rows(column: &ArrayRef, lines: &[u64], first_line: u64) -> Result<ArrayRef, ArrowError> {
    let data = column.to_data();
    let mut copy = MutableArrayData::try_new(vec![&data], false, lines.len())?;
    for run in lines.chunk_by(|line, next| line + 1 == *next) {
        let start = (run[0] - first_line) as usize;
        copy.try_extend(0, start, start + run.len())?;
    }
    Ok(compact(&make_array(copy.freeze())))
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
