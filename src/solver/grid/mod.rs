//! Cells, digits, houses, sets of them, and the state of one puzzle.

mod cell;
mod cells;
mod digit;
mod house;
mod position;
mod puzzle;

pub(crate) use cell::Cell;
pub(crate) use cells::Cells;
pub(crate) use digit::{Digit, Digits};
pub(crate) use house::{HOUSE_CELLS, House};
pub(crate) use position::Position;
pub use puzzle::{ParsePuzzleError, Puzzle};
