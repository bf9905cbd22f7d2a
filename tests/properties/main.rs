//! Properties of the library's results on seeded random puzzles.

mod backends;
mod canon;
#[cfg(feature = "jobs")]
mod neighbours;
mod rules;
mod samples;
mod solutions;
#[cfg(feature = "jobs")]
mod traces;
mod uniqueness;
