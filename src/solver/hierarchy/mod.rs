//! Berthier's ratings within one trial depth: how long braids must be. `docs/ratings.md` defines them.
//!
//! The plain algorithm solves the puzzle from the start with braids of length 1, then 2, and so on, until one
//! length is enough. A set of rules ends in the same position whatever the order of its removals, which allows
//! these savings:
//!
//! 1. Each length goes on from the position where the last one got stuck, and so does the trial of each candidate.
//! 2. A removal is made as soon as it is found, and singles follow at once.
//! 3. Candidates that cannot be refuted are not tried: those of the solution, and those that a trial has just
//!    placed without reaching a contradiction.
//! 4. The targets of braids are screened all at once: see `braids`.

mod braids;
mod rules;
#[cfg(test)]
mod tests;
pub(crate) mod tridagon;

use super::allowance::Stopped;
use super::grid::{Bands, Position, Puzzle};
use super::simd::native::natively;
use rules::{Closure, Rules};

/// The least length of braids that solves a puzzle when they are used inside `trials` levels of trials, or `limit`
/// if that is less. The trial depth of the puzzle must be `trials + 1`.
pub(crate) fn least_length(
    puzzle: &Puzzle,
    solution: &Puzzle,
    trials: usize,
    limit: u32,
) -> Result<u32, Stopped> {
    let [start, solution]: [Position; 2] = [puzzle, solution].map(|it| natively!(|| Bands::start(it)));
    let mut closure = Closure::new(&start, solution);
    for length in 1..limit {
        if closure.solves(Rules { trials, length: length as usize })? {
            return Ok(length);
        }
    }
    Ok(limit)
}
