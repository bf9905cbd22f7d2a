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
//! | For | Use |
//! | --- | --- |
//! | Many puzzles in memory | [`Classifier::classify_all`] and [`solve_all`], which are far faster than a loop |
//! | More than the techniques | [`Classifier::with`] any [`Field`], and [`Record::get`] |
//! | Levels and weights of your own | A [`Scale`], for [`Classifier::scale`] |
//! | The deductions | [`Classifier::explain`], [`Classifier::explain_short`], [`Classifier::hint`], and [`steps`] |
//! | Words for players | A [`Language`] |
//! | Judging an answer | [`Classifier::score`] |
//! | Isomorphs | [`Puzzle::canonical`] and [`Isomorphism`] |
//! | Lists in files, reports, new puzzles | The modules `input`, `jobs` and `output`, which need the feature `jobs` |
//!
//! With `default-features = false` it needs no C compiler and builds for WebAssembly. `docs/library.md` is the guide.

#[cfg(feature = "arrow")]
mod arrays;
#[cfg(feature = "cli")]
pub mod bench;
mod classifier;
mod error;
mod figure;
#[cfg(feature = "jobs")]
pub mod input;
#[cfg(feature = "jobs")]
pub mod jobs;
mod language;
mod lesson;
#[cfg(feature = "jobs")]
pub mod output;
#[cfg(feature = "jobs")]
mod pipeline;
mod schema;
#[cfg(feature = "jobs")]
mod selection;
mod solver;
#[cfg(feature = "jobs")]
mod tally;
#[cfg(feature = "jobs")]
mod text;

pub use classifier::{Classifier, solve_all};
pub use error::{Error, ErrorKind, Message};
pub use language::Language;
pub use schema::{Field, FieldType, Record, Scale, Score, SweepCounts, TechniqueList, Test, Value};
pub use solver::{
    Backend, BackendError, Cell, Digit, Grade, House, HouseKind, Isomorphism, Ordering, ParseOrderingError,
    ParsePuzzleError, Placement, Puzzle, Solutions, Status, Symmetry, Technique, Trace, solve,
};

/// The deductions behind a record, as data. [`Classifier::explain`] finds them.
pub mod steps {
    pub use crate::schema::{
        Candidate, Drill, Explanation, Game, Hint, Link, Node, Part, Pattern, RatedPath, Step, Strength,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(all(doctest, feature = "jobs"))]
#[doc = include_str!("../docs/library.md")]
struct GuideExamples;
