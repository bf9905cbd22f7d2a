//! Scales: an ordering, weights, and levels made of tests. `docs/scales.md` is the manual.

mod applied;
mod file;

pub(crate) use applied::AppliedScale;
pub use file::Scale;
