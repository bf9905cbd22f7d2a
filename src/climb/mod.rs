//! Finds rare puzzles by changing a few clues of good ones, and going on from the best.

mod climber;
mod goal;
mod pool;
mod scout;

pub(crate) use climber::Climber;
pub(crate) use goal::{Goal, Guide};
