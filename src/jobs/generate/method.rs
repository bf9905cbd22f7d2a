//! The ways to make a puzzle.

use std::str::FromStr;

use crate::error::{Error, one_named};
use crate::solver::{Puzzle, solve};

/// How [`Generate`](super::Generate) makes puzzles. It is parsed from `minimal`, `random-add`, `crafted`, `padded` or `climb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Clues leave a full grid until none can go.
    Minimal,
    /// Digits enter an empty grid until one solution is left.
    RandomAdd,
    /// The pattern comes first, and its digits are changed until the puzzle solves well.
    Crafted,
    /// A minimal puzzle gets clues from its solution, up to a random number among those asked for.
    Padded,
    /// A few clues of the best puzzles so far are exchanged, again and again. Each puzzle is the end of its own climb.
    Climb,
}

impl Method {
    /// Each with the name that it is parsed from.
    pub const NAMED: &[(&str, Self)] = &[
        ("minimal", Self::Minimal),
        ("random-add", Self::RandomAdd),
        ("crafted", Self::Crafted),
        ("padded", Self::Padded),
        ("climb", Self::Climb),
    ];

    /// Whether it aims at the conditions, where the others make puzzles blindly.
    pub(super) fn steers(self) -> bool {
        matches!(self, Self::Crafted | Self::Climb)
    }

    /// What no two puzzles of a run may share. On a tight pattern, two tries that steer can end alike. Blind ones never do.
    pub(super) fn class_of(self, puzzle: &Puzzle) -> Option<Puzzle> {
        match self {
            Self::Crafted => Some(puzzle.canonical()),
            Self::Climb => solve(puzzle).only().ok().map(Puzzle::canonical),
            Self::Minimal | Self::RandomAdd | Self::Padded => None,
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_named("method", name, Self::NAMED.iter().copied())
    }
}
