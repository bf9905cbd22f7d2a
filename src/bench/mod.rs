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

mod history;
mod job;
mod judge;
mod list;
mod load;
mod measure;
mod plan;
mod process;
mod show;
pub(crate) mod stored;
mod work;

pub use history::History;
pub use job::{Bench, Benchmarked, Outcome};
pub use measure::{clear_away, peak_memory};
pub use plan::Baseline;
pub use process::{ParseProgramError, Program};
pub use stored::Benchmark;
