//! Random puzzles. Each depends on a seed and its own number alone, so threads and back ends cannot change it.

mod grid;
#[cfg(feature = "jobs")]
mod hardness;
mod minimal;
#[cfg(feature = "jobs")]
mod padded;
#[cfg(feature = "jobs")]
mod patterned;
#[cfg(feature = "jobs")]
mod random_add;
#[cfg(test)]
mod tests;

use fastrand::Rng;
pub(crate) use grid::random_grid;
#[cfg(feature = "jobs")]
pub(crate) use hardness::Hardness;
#[cfg(feature = "jobs")]
pub(crate) use minimal::minimal_puzzles;
#[cfg(feature = "jobs")]
pub(crate) use padded::{MOST_CLUES, padded_puzzles, with_more_clues};
#[cfg(feature = "jobs")]
pub(crate) use patterned::puzzle_on;
#[cfg(feature = "jobs")]
pub(crate) use random_add::random_add_puzzles;

/// No givens with fewer have exactly one solution, as McGuire, Tugemann and Civario proved.
#[cfg(feature = "jobs")]
pub(crate) const FEWEST_CLUES: u8 = 17;

pub(crate) fn rng_for(seed: u64, number: u64) -> Rng {
    let scramble = |number| Rng::with_seed(number).u64(..);
    Rng::with_seed(scramble(scramble(seed).wrapping_add(number)))
}
