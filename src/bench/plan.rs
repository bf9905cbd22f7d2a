//! The request for a benchmark.

use std::path::PathBuf;
use std::time::Duration;

use super::process::Program;
use super::stored::Benchmark;
use super::work::Task;
use crate::solver::Backend;

/// What to measure, and how.
pub(crate) struct BenchPlan {
    /// The ninefold command that is timed.
    pub executable: PathBuf,
    pub tasks: Vec<Task>,
    pub peers: Vec<(String, Program)>,
    pub baseline: Option<Baseline>,
    pub backend: Backend,
    pub threads: usize,
    pub seed: u64,
    pub label: Option<String>,
    /// The time for all timed runs together. With `None`, no times are taken.
    pub budget: Option<Duration>,
    /// The longest that one run may take, for any program but the ninefold command under test.
    pub time_limit: Duration,
    /// The least change that matters, as a share.
    pub threshold: f64,
    pub allow_changed_records: bool,
    /// Whether the solutions of outside solvers are checked.
    pub check: bool,
    /// Whether the result is stored, so that it may become a baseline.
    pub may_become_baseline: bool,
}

/// What a benchmark is judged against.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Baseline {
    /// An earlier result. Records are compared exactly, and times as far as the machine's drift allows.
    Saved {
        /// What reports call it.
        name: String,
        /// The result.
        benchmark: Box<Benchmark>,
    },
    /// Another ninefold command, which runs in turns with this one.
    Executable(PathBuf),
    /// An earlier build of the [subject](super::Bench::subject).
    Command(Program),
}
