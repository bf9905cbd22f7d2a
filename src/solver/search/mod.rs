//! Counting solutions, up to two.

mod counter;
mod cover;
pub(crate) mod exact;
mod tree;

pub use counter::Solutions;
pub(crate) use counter::{Counter, Doubt};
pub(crate) use tree::TreeSearch;

use super::grid::Position;

/// How many solutions a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    None,
    /// The solution, with every cell placed.
    One(Position),
    Several,
}
