//! Puzzles in, outcomes out. `docs/architecture.md` explains the layers.

mod canon;
pub(crate) mod catalogue;
mod classifier;
pub(crate) mod engine;
pub(crate) mod generate;
pub(crate) mod grid;
pub(crate) mod isomorph;
mod lanes;
mod record;
pub(crate) mod search;
pub(crate) mod simd;
mod symmetry;
pub(crate) mod technique;

pub(crate) use catalogue::TechniqueSet;
pub use catalogue::{Grade, Ordering, ParseOrderingError, Technique};
pub use classifier::{Classifier, solve, solve_all};
pub use engine::Status;
pub(crate) use engine::{Engine, Outcome, Outcomes, Settings};
pub use grid::{ParsePuzzleError, Puzzle};
pub use record::Record;
pub(crate) use search::Counter;
pub use search::Solutions;
pub use simd::{Backend, BackendError};
pub(crate) use symmetry::Symmetry;
