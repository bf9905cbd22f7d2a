//! A report for people: stated once as data, and drawn in any format.
//!
//! ```text
//! Document ─ Section ─┬─ Sentence
//!                     ├─ Table ─ Row ─ TableCell, and Mark (a bar, a box or dots beside the row)
//!                     ├─ Plot ─ Curve ─ Point
//!                     └─ Gallery of puzzles
//! ```
//!
//! `terminal`, `html`, `markdown` and `csv` each draw any document, and know nothing of reports. A document holds
//! users' text as it came, and each of them escapes it.

pub(crate) mod axis;
pub(crate) mod cell;
mod csv;
mod html;
mod markdown;
pub(crate) mod model;
pub(crate) mod plot;
pub(crate) mod table;
mod terminal;
#[cfg(test)]
mod tests;

pub use model::Document;

impl Document {
    /// A summary for a terminal of 80 columns. It leaves out details that the other formats have.
    pub fn to_text(&self) -> String {
        terminal::draw(self)
    }

    /// One self-contained web page.
    pub fn to_html(&self) -> String {
        html::draw(self)
    }

    /// For a pull request or a wiki.
    pub fn to_markdown(&self) -> String {
        markdown::draw(self)
    }

    /// For a spreadsheet or pandas: one line for each figure, under the header
    /// `section,table,row,column,value,low,high,text`.
    pub fn to_csv(&self) -> String {
        csv::draw(self)
    }
}
