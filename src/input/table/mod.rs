//! Text with columns.

mod columns;
mod fields;
mod quoted;
mod reader;

pub(super) use columns::Columns;
pub(super) use fields::SEPARATORS;
pub(super) use quoted::{Row, RowJoiner};
pub(super) use reader::TableReader;
