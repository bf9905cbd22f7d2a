//! The public error for text that is not a puzzle.

use super::parse::cause::Cause;
use super::parse::read_argument;
use crate::error::Message;
use crate::solver::Puzzle;

/// Why a line is not a puzzle. Its text is the field `error` of the line's record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MalformedPuzzle(pub(super) Cause);

impl MalformedPuzzle {
    /// Whether it is a row of numbers that only lacks its [offset](super::List::offset). In a list, such a row is an
    /// error, since others like it may pass for sound ones.
    pub fn lacks_offset(&self) -> bool {
        self.0 == Cause::Offset
    }

    /// The cause, with any option in it left for the caller to spell.
    pub fn message(&self) -> Message {
        self.0.message()
    }
}

/// Reads text that may be a puzzle or something else, such as a file's name. Returns `None` if the text does not look
/// like a puzzle at all, and an error if it looks like a damaged one.
pub fn parse_if_puzzle(text: &str) -> Option<Result<Puzzle, MalformedPuzzle>> {
    read_argument(text).map(|reading| reading.map_err(MalformedPuzzle))
}
