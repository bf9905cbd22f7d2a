//! What an input has proved to be.

use std::sync::Arc;

use super::format::InputFormat;
#[cfg(feature = "arrow")]
use super::table_rows::TableForm;

/// How an input is read. The report states it, and rows are passed on under its heading.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    /// It is `None` for rows in memory.
    pub format: Option<InputFormat>,
    pub separator: Option<char>,
    /// The puzzles' column, in a table.
    pub column: Option<String>,
    pub heading: Heading,
}

/// What an input's rows need around them to make a file.
#[derive(Clone, Debug, Default)]
pub(crate) enum Heading {
    #[default]
    Nothing,
    /// The line that names a table's columns.
    Header(Arc<[u8]>),
    /// Each row is JSON on one line. In a document, they stood in a list.
    Json { is_document: bool },
    /// The text up to the end of the root's start tag, and the root's name.
    Xml(Arc<[u8]>, Arc<str>),
    #[cfg(feature = "arrow")]
    Table(Arc<TableForm>),
}
