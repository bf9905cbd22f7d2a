//! Puzzles in, outcomes out. `docs/architecture.md` explains the layers.

pub(crate) mod grid;

pub use grid::{ParsePuzzleError, Puzzle};
