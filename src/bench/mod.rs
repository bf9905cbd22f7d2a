//! Measures speed, checks answers, and judges both against a baseline. `docs/bench.md` gives the method.
//!
//! All throughput comes from whole runs of a command, ninefold's own included. So any release can be a baseline,
//! peers are treated alike, and the luck of one process's memory layout averages out.
//!
//! Imports go one way:
//!
//! | Modules | Job | Import from |
//! | --- | --- | --- |
//! | `stored`, `load` | The result, and reading a saved one | |
//! | `list`, `process`, `work`, `plan` | What is to be run, and on what | `stored` |
//! | `measure` | Runs programs, for their answers and times | all above |
//! | `judge` | Verdicts against a baseline | all above |
//! | `show` | A result as text, Markdown or a page | `stored` |

mod judge;
mod list;
mod load;
mod measure;
mod plan;
mod process;
pub(crate) mod show;
pub(crate) mod stored;
mod work;

use std::io;

pub(crate) use list::{List, read_lists};
pub(crate) use load::load_benchmark;
use measure::{Bench, context, survey};
pub(crate) use measure::{clear_away, peak_memory};
pub(crate) use plan::{Baseline, BenchPlan};
pub(crate) use process::Program;
use stored::{BENCHMARK_FORMAT, BENCHMARK_VERSION, Benchmark};
pub(crate) use work::{Task, Work, built_in_lists, built_in_suite};

pub(crate) fn bench(plan: &BenchPlan, announce: &dyn Fn(&str)) -> io::Result<Benchmark> {
    let bench = Bench::new(plan, announce)?;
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
            judge::against_saved(plan, name, benchmark, &mut result);
        }
        Some(Baseline::Executable(path)) => judge::against_executable(&bench, path, &mut result)?,
        Some(Baseline::Command(baseline)) => judge::against_command(&bench, baseline, &mut result)?,
    }
    Ok(result)
}
