//! Ninefold.

mod solver;

pub use solver::{
    Backend, BackendError, Grade, Ordering, ParseOrderingError, ParsePuzzleError, Puzzle, Technique,
};
