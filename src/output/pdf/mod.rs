//! Puzzles, text and figures on paper.

mod booklet;
mod deflate;
mod figure;
mod file;
mod flow;
mod font_file;
mod fonts;
mod grid;
mod layout;
mod page;
mod paragraph;
mod shaping;
mod svg;
mod text;

pub(crate) use booklet::{Booklet, Cuts, Entry, Piece};
pub(crate) use flow::Block;
pub(crate) use font_file::FontFile;
pub(crate) use fonts::{Fonts, Style};
pub use layout::{Arrangement, Length, Pages, Paper};
pub(crate) use paragraph::Paragraph;
pub(crate) use svg::{SVG_OPENING, grid_svg};
pub(crate) use text::PdfText;
