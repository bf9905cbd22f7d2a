//! The gate: verdicts on answers and times against a baseline.
//!
//! - `passes` turns the runs of two programs into ratios with confidence intervals.
//! - `verdict` turns those ratios into a verdict.
//! - `interleaved` runs a subject and its baseline in pairs.
//! - `saved` compares a result with a saved one, after `paced` has corrected both for the machine's speed.
//!
//! The gate calls `measure`, since its verdicts decide how many more samples to take. It knows nothing of `show`.

mod interleaved;
mod paced;
mod passes;
mod saved;
mod verdict;

pub(super) use interleaved::{against_command, against_executable};
pub(super) use saved::against_saved;
