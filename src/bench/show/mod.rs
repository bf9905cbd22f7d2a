//! The result of `bench`, and a history of several, for the terminal, a pull request and a browser.
//!
//! It reads `stored` alone, so a saved result looks as it did when it was measured.

mod history;
mod markdown;
mod page;
mod sections;
mod terminal;
#[cfg(test)]
mod tests;
mod verdict;
mod words;

use markdown::{history_markdown, markdown};
use page::{benchmark_page as page, history_page};
use terminal::{history_summary, summary};

use super::stored::Benchmark;
use crate::output::document::Document;

impl From<&Benchmark> for Document {
    fn from(result: &Benchmark) -> Self {
        Self { text: summary(result), html: page(result), markdown: markdown(result) }
    }
}

/// The document for saved results, oldest first, each with the name of its file.
pub(crate) fn history_document(results: &[(String, Benchmark)]) -> Document {
    Document {
        text: history_summary(results),
        html: history_page(results),
        markdown: history_markdown(results),
    }
}

/// Plain text, which each format escapes in its own way.
struct TextTable {
    headings: Vec<String>,
    rows: Vec<TextRow>,
}

struct TextRow {
    /// The first one names the row.
    cells: Vec<String>,
    /// Sentences too long for a cell.
    notes: Vec<String>,
}

struct Section {
    title: &'static str,
    /// How to read the tables.
    note: String,
    tables: Vec<TextTable>,
}

impl TextTable {
    fn new(headings: &[&str], rows: impl IntoIterator<Item = TextRow>) -> Self {
        Self { headings: headings.iter().map(|&it| it.into()).collect(), rows: rows.into_iter().collect() }
    }
}

impl TextRow {
    fn new(cells: impl Into<Vec<String>>) -> Self {
        Self { cells: cells.into(), notes: Vec::new() }
    }

    fn noting(self, notes: impl IntoIterator<Item = String>) -> Self {
        Self { notes: notes.into_iter().collect(), ..self }
    }
}
