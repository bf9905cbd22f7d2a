//! A report for people: stated once as data, and drawn in any format.
//!
//! ```text
//! Document ─ Section ─┬─ Sentence
//!                     ├─ Table ─ Row ─ TableCell, and Mark (a bar, a box or dots beside the row)
//!                     ├─ Plot ─ Curve ─ Point
//!                     └─ Gallery of puzzles
//! ```
//!
//! `terminal`, `html`, `markdown`, `csv` and `svg` each draw any document, and know nothing of reports. A document holds
//! users' text as it came, and each of them escapes it.

mod axis;
mod cell;
mod csv;
mod html;
mod markdown;
mod model;
mod plot;
mod series;
mod svg;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

pub(crate) use axis::Axis;
pub(crate) use cell::{Content, Number, TableCell};
pub use model::Document;
pub(crate) use model::{CaptionedPuzzle, Gallery, Section, Sentence, Style, Tone};
pub(crate) use plot::{Curve, Plot, Point};
pub(crate) use svg::OPENING as CHART_OPENING;
pub(crate) use table::{Mark, Row, Shown, Table, TableKind};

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

    /// All of the page's charts in one SVG file, for print.
    pub fn to_svg(&self) -> String {
        svg::draw(self)
    }

    /// The same charts, each as a file of its own.
    pub fn to_svg_files(&self) -> Vec<String> {
        svg::draw_each(self)
    }

    /// For a spreadsheet or pandas: one line for each figure, under the header
    /// `section,table,row,column,value,low,high,text`.
    pub fn to_csv(&self) -> String {
        csv::draw(self)
    }
}
