//! Properties of the library's results on seeded random puzzles.

mod backends;
mod rules;
mod samples;
mod solutions;
