//! Measures speed, checks answers, and judges both against a baseline. `docs/bench.md` gives the method.
//!
//! All throughput comes from whole runs of a command, ninefold's own included. So any release can be a baseline,
//! peers are treated alike, and the luck of one process's memory layout averages out.

mod answers;
mod context;
mod entrant;
mod inside;
mod interleaved;
mod list;
mod process;
mod saved;
pub(crate) mod show;
mod slices;
mod solutions;
mod stats;
pub(crate) mod stored;
mod survey;
mod verdict;
mod work;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use list::{List, read_lists};
pub(crate) use process::Program;
pub(crate) use saved::load_benchmark;
pub(crate) use work::{Task, Work, built_in_lists, built_in_suite};

use crate::bench::stored::{BENCHMARK_FORMAT, BENCHMARK_VERSION, Benchmark};
use crate::solver::Backend;
use process::Workspace;

/// What to measure, and how.
pub(crate) struct BenchPlan {
    pub tasks: Vec<Task>,
    pub peers: Vec<(String, Program)>,
    pub baseline: Option<Baseline>,
    pub backend: Backend,
    pub threads: usize,
    pub seed: u64,
    pub label: Option<String>,
    /// For all timed runs together. `None` takes no times.
    pub budget: Option<Duration>,
    /// For one run of any other program than this one.
    pub time_limit: Duration,
    /// The least change that matters, as a share.
    pub threshold: f64,
    pub allow_changed_records: bool,
    /// Whether the solutions of outside solvers are checked.
    pub check: bool,
}

pub(crate) enum Baseline {
    Saved { name: String, benchmark: Box<Benchmark> },
    Executable(PathBuf),
    Commands { subject: Program, baseline: Program },
}

/// What all parts of one benchmark share.
struct Bench<'a> {
    plan: &'a BenchPlan,
    workspace: Workspace,
    own_executable: PathBuf,
    /// Is told what the benchmark is busy with.
    announce: &'a dyn Fn(&str),
}

pub(crate) fn bench(plan: &BenchPlan, announce: &dyn Fn(&str)) -> io::Result<Benchmark> {
    let bench =
        Bench { plan, workspace: Workspace::new()?, own_executable: std::env::current_exe()?, announce };
    let mut result = Benchmark {
        format: BENCHMARK_FORMAT.into(),
        schema_version: BENCHMARK_VERSION,
        context: context::of_this_run(plan),
        cases: Vec::new(),
        peers: Vec::new(),
        gate: None,
    };
    match &plan.baseline {
        None => survey::run(&bench, None, &mut result)?,
        Some(Baseline::Saved { name, benchmark }) => {
            survey::run(&bench, Some(benchmark), &mut result)?;
            saved::judge(plan, name, benchmark, &mut result);
        }
        Some(Baseline::Executable(path)) => interleaved::against_executable(&bench, path, &mut result)?,
        Some(Baseline::Commands { subject, baseline }) => {
            interleaved::against_command(&bench, subject, baseline, &mut result)?;
        }
    }
    Ok(result)
}
