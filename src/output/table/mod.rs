//! Parquet and Arrow: records as columns, and files of columns.

mod columns;
mod streams;
mod writer;

pub(super) use columns::ColumnLayout;
pub use streams::ArrowStreams;
pub(super) use writer::{EncodedRows, TableEncoder, TableWriter};
