//! Counting solutions.

pub(crate) mod alone;
#[cfg(feature = "jobs")]
mod completions;
mod counter;
mod cover;
pub(crate) mod exact;
mod tree;

#[cfg(feature = "jobs")]
pub(crate) use completions::{Completion, Stub};
pub use counter::Solutions;
pub(crate) use counter::{Counter, Doubt};
pub(crate) use tree::TreeSearch;

use super::allowance::without_limit;
use super::grid::{Position, Puzzle};
use super::simd::Backend;

/// How many solutions a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    None,
    /// The solution, with every cell placed.
    One(Position),
    Several,
}

/// Finds a puzzle's solution by search. For many puzzles, [`solve_all`](crate::solve_all) is faster.
///
/// ```
/// use ninefold::{Puzzle, Solutions, solve};
///
/// let Solutions::One(grid) = solve(&Puzzle::random_minimal(1)) else { unreachable!() };
/// assert_eq!(grid.clues(), 81);
/// ```
pub fn solve(puzzle: &Puzzle) -> Solutions {
    without_limit(|| Counter::new(Backend::default()).solve_one(puzzle))
}
