//! Ninefold.

mod solver;

pub use solver::{ParsePuzzleError, Puzzle};
