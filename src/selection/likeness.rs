//! When two puzzles count as the same.

use std::str::FromStr;

use crate::error::{Error, one_named};
use crate::solver::allowance::Stopped;
use crate::solver::{Counter, Puzzle, Solutions};

/// What [`Dedupe`](crate::jobs::Dedupe) and [`Split`](crate::jobs::Split) compare. It is parsed from `puzzle` or `solution`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// The canonical forms of the puzzles.
    #[default]
    Puzzle,
    /// Those of their solutions. A puzzle without exactly one is kept.
    Solution,
}

impl Likeness {
    /// Each with the name that it is parsed from.
    pub const NAMED: &[(&str, Self)] = &[("puzzle", Self::Puzzle), ("solution", Self::Solution)];

    /// With batches this small, those in flight take little memory beside the table of all classes.
    pub(crate) const BATCH_LIMIT: usize = 2048;

    /// The canonical form that stands for each puzzle, if it has one.
    pub(crate) fn keys(
        self,
        counter: &mut Counter,
        puzzles: &[Puzzle],
    ) -> Result<Vec<Option<Puzzle>>, Stopped> {
        let of_solution =
            |solutions| if let Solutions::One(grid) = solutions { Some(grid.canonical()) } else { None };
        Ok(match self {
            Self::Puzzle => puzzles.iter().map(|puzzle| Some(puzzle.canonical())).collect(),
            Self::Solution => counter.solve(puzzles)?.into_iter().map(of_solution).collect(),
        })
    }
}

impl FromStr for Likeness {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_named("thing to compare", name, Self::NAMED.iter().copied())
    }
}
