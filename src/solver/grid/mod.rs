//! Cells, digits, houses, sets of them, and the state of one puzzle.

mod band_set;
mod bands;
mod cell;
mod cells;
mod digit;
pub(crate) mod drawing;
mod house;
mod position;
mod puzzle;

pub(crate) use band_set::BandSet;
pub(crate) use bands::{Bands, SingleKinds};
pub use cell::Cell;
pub use cells::Cells;
pub use digit::{Digit, Digits};
pub(crate) use house::HOUSE_CELLS;
pub use house::{House, HouseKind};
pub use position::Position;
pub use puzzle::{ParsePuzzleError, Puzzle};
