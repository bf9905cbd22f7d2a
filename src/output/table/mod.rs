//! Parquet and Arrow: records as columns, and files of columns.

mod columns;

mod writer;

pub(super) use columns::ColumnLayout;

pub(super) use writer::{EncodedRows, TableEncoder, TableWriter};
