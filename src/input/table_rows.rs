//! The rows of a Parquet or Arrow table as they came, with all their columns.

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::file::metadata::KeyValue;
use parquet::schema::types::SchemaDescPtr;

use super::source::Container;

/// All that it takes to write rows as their own writer would read them.
#[derive(Debug)]
pub(crate) struct TableForm {
    pub container: Container,
    /// That of the rows in memory.
    pub schema: SchemaRef,
    pub parquet: Option<ParquetForm>,
    /// A column that can be read past, but not written, and why.
    pub uncarried: Option<(String, &'static str)>,
}

/// Parquet rows are held in the types in which they are stored. What those mean stands in the file's schema and
/// metadata, which are passed on unchanged.
#[derive(Clone, Debug)]
pub(crate) struct ParquetForm {
    pub columns: SchemaDescPtr,
    /// The same, but with plain bytes for the types that arrow-rs would change.
    pub plain_columns: SchemaDescPtr,
    pub metadata: Vec<KeyValue>,
    /// The Arrow schema in the metadata, if there is one that can be read.
    pub declared: Option<SchemaRef>,
}

/// Consecutive rows, each piece with the line number of its first row.
pub(crate) type TableRows = Vec<(u64, RecordBatch)>;
