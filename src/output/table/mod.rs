//! Parquet and Arrow: records as columns, and files of columns.

mod categories;
mod columns;
mod parquet_chunks;
mod passed_rows;

mod writer;

pub(super) use columns::ColumnLayout;

pub(super) use passed_rows::{PassedRows, difference};
pub(super) use writer::{EncodedRows, TableEncoder, TableWriter};
