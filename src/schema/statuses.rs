//! The statuses that only a record of a list can have, beside those of a run.

/// The status of a line that is not a puzzle.
pub(crate) const MALFORMED: &str = "malformed";
/// The status of a puzzle that was given up at a time limit. Reports have it only if there is one.
#[cfg(feature = "jobs")]
pub(crate) const TIMED_OUT: &str = "timed-out";
