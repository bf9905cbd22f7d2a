//! What the reader asks of a Parquet, Arrow or NumPy file.

use arrow_schema::SchemaRef;

use super::guard::ReadFailure;
use super::pieces::{Pieces, ShardSlot};
use super::row_groups::RowGroups;
use crate::input::table_rows::ParquetForm;

/// A file whose schema has been read.
pub(super) trait Table: Send {
    fn schema(&self) -> SchemaRef;

    fn rows(&self) -> u64;

    /// The rows of a shard, or all of them, with these columns only.
    fn pieces(&self, columns: &[usize], slot: Option<ShardSlot>) -> Result<Pieces, ReadFailure>;

    /// These columns, if any range of their rows can be read by itself.
    fn row_groups(&self, _columns: &[usize]) -> Option<RowGroups> {
        None
    }

    fn parquet_form(&self) -> Option<ParquetForm> {
        None
    }

    /// A column that would not be written as it came, and why.
    fn uncarried(&self) -> Option<(String, &'static str)> {
        None
    }
}
