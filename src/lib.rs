//! Ninefold.

mod solver;

pub use solver::{Backend, BackendError, ParsePuzzleError, Puzzle};
