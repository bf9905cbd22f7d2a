//! Puzzles in, outcomes out. `docs/architecture.md` explains the layers.

pub(crate) mod catalogue;
pub(crate) mod grid;
pub(crate) mod simd;
pub(crate) mod technique;

pub use catalogue::{Grade, Ordering, ParseOrderingError, Technique};
pub(crate) use catalogue::{Shape, TechniqueSet};
pub use grid::{ParsePuzzleError, Puzzle};
pub use simd::{Backend, BackendError};
