//! The result of `bench`, and a history of several, for the terminal, a pull request and a browser.

pub(super) mod history;
mod markdown;
mod page;
pub(super) mod sections;
mod terminal;
#[cfg(test)]
mod tests;
pub(super) mod verdict;
pub(super) mod words;

pub(crate) use markdown::{history_markdown, markdown};
pub(crate) use page::{benchmark_page as page, history_page};
pub(crate) use terminal::{history_summary, summary};

/// Plain text, which each format escapes in its own way.
pub(super) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// The first one names the row.
    pub cells: Vec<String>,
    /// Sentences too long for a cell.
    pub notes: Vec<String>,
}

pub(super) struct Section {
    pub title: &'static str,
    /// How to read the tables.
    pub note: String,
    pub tables: Vec<Table>,
}

impl Table {
    fn new(headings: &[&str], rows: impl IntoIterator<Item = Row>) -> Self {
        Self { headings: headings.iter().map(|&it| it.into()).collect(), rows: rows.into_iter().collect() }
    }
}

impl Row {
    fn new(cells: impl Into<Vec<String>>) -> Self {
        Self { cells: cells.into(), notes: Vec::new() }
    }

    fn noting(self, notes: impl IntoIterator<Item = String>) -> Self {
        Self { notes: notes.into_iter().collect(), ..self }
    }
}
