//! The catalogue of all words for players and readers.

mod catalogue;
mod check;
mod words;

pub use catalogue::Language;
pub(crate) use words::{Lines, Nor, Or, Word, say};
