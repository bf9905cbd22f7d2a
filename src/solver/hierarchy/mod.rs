//! Berthier's ratings within one trial depth: how long braids must be. `docs/ratings.md` defines them.
//!
//! Whatever the order of the removals, a set of rules ends in the same position. So each run for a length goes on from
//! where the last one stopped, and any removal is made as soon as it is found.

mod rules;
#[cfg(test)]
mod tests;
pub(crate) mod tridagon;

use super::allowance::OutOfTime;
use super::grid::{Bands, Position, Puzzle};
use super::simd::native::natively;
use rules::{Closure, Rules};

/// The least length of braids with which, inside so many levels of trials, a puzzle can be solved, or `limit` if that is
/// less. The puzzle's depth must be one more than the levels.
pub(crate) fn least_length(
    puzzle: &Puzzle,
    solution: &Puzzle,
    trials: usize,
    limit: u32,
) -> Result<u32, OutOfTime> {
    let [start, solution]: [Position; 2] = [puzzle, solution].map(|it| natively!(|| Bands::start(it)));
    let mut closure = Closure::new(&start, solution);
    for length in 1..limit {
        if closure.solves(Rules { trials, length: length as usize })? {
            return Ok(length);
        }
    }
    Ok(limit)
}
