//! Puzzles in, outcomes out. `docs/architecture.md` explains the layers.

pub(crate) mod grid;
pub(crate) mod simd;

pub use grid::{ParsePuzzleError, Puzzle};
pub use simd::{Backend, BackendError};
