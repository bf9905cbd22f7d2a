//! The verdict on one answer.

use serde::{Serialize, Serializer};

use crate::solver::{Cell, Technique};

/// What [`Classifier::score`](crate::Classifier::score) finds. Through serde it is the JSON that `ninefold score` adds to
/// a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score<'a> {
    /// Whether the answer is a full grid that obeys the rules and keeps the givens.
    pub correct: bool,
    /// Of all 81. In a wrong answer to a puzzle without exactly one solution, only givens can be right.
    pub cells_right: u8,
    /// The cells that the puzzle does not give.
    pub blanks: u8,
    /// Of those.
    pub blanks_right: u8,
    /// In solving order: the givens come first, and the cells that the ordering does not reach last.
    #[serde(serialize_with = "as_text")]
    pub first_wrong: Option<Cell>,
    /// What that cell needs, as its [placement](crate::Placement) tells.
    #[serde(serialize_with = "as_text")]
    pub first_wrong_technique: Option<&'a Technique>,
}

fn as_text<S: Serializer>(value: &Option<impl ToString>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
