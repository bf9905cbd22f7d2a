//! Tells which human solving techniques a Sudoku needs, for one puzzle or for millions.
//!
//! Read a [`Puzzle`], name the techniques to try in an [`Ordering`], and ask a [`Classifier`] for the
//! [`Record`]:
//!
//! ```
//! use ninefold::{Classifier, Ordering, Puzzle, Status};
//!
//! let line = Puzzle::random_minimal(1).to_string(); // 81 characters, `.` for a blank
//! let puzzle: Puzzle = line.parse()?;
//! let ordering: Ordering = "human,trial-1".parse()?;
//!
//! let record = Classifier::new(ordering).classify(&puzzle);
//! assert_eq!(record.status(), Status::Solved);
//! if let Some(hardest) = record.hardest() {
//!     println!("needs {hardest}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a list, call [`Classifier::classify_all`]: it puts one puzzle in each bit of a vector and uses all
//! cores, so it is far faster than a loop. [`solve`] and [`solve_all`] only find solutions.

mod bench;
#[doc(hidden)]
pub mod bridge;
#[doc(hidden)]
pub mod cli;
mod error;
mod input;
mod jobs;
mod output;
mod schema;
mod solver;

pub use error::{Error, ErrorKind, Message};
pub use solver::{
    Backend, BackendError, Classifier, Grade, Ordering, ParseOrderingError, ParsePuzzleError, Puzzle, Record,
    Solutions, Status, Technique, solve, solve_all,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
