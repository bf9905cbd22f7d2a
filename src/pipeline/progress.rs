//! What a job and the consumer of its results tell each other.

use std::ops::ControlFlow;

use crate::error::Error;

/// The answer of whatever consumes a job's results: go on, stop early, or fail.
pub type Flow = Result<ControlFlow<()>, Error>;

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work that is done, in some unit such as bytes.
    pub done: u64,
    /// All the work in that unit, if it is known.
    pub total: Option<u64>,
    /// The records that were read, or the puzzles that were made.
    pub records: u64,
}
