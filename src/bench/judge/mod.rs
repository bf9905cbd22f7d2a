//! The gate: verdicts on answers and times against a baseline.
//!
//! It calls `measure`, since its verdicts decide how many more samples to take. It knows nothing of `show`.

mod interleaved;
mod paced;
mod passes;
mod saved;
mod verdict;

pub(super) use interleaved::{against_command, against_executable};
pub(super) use saved::against_saved;
