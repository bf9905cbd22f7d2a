//! Measures speed, checks answers, and judges both against a baseline. `docs/bench.md` gives the method.
//!
//! All throughput comes from whole runs of a command, ninefold's own included. So any release can be a baseline,
//! peers are treated alike, and the luck of one process's memory layout averages out.

// A module imports only from the rows above its own, and from those named before it in its row.
//
// | Modules | Job |
// | --- | --- |
// | `stored`, `load`, `failed` | The result, reading a saved one, and the puzzles that a subject failed on. |
// | `list`, `process`, `plan`, `work`, `suite` | What is to be run, and on which puzzles. |
// | `measure` | Runs programs, checks their answers and takes their times. |
// | `judge` | Verdicts against a baseline. |
// | `show` | A result as a report. Of the rows above, it needs only `stored`. |
// | `history`, `job` | The public entry points: saved results over time, and a run of the benchmark. |

mod failed;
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
mod suite;
mod work;

pub use crate::program::Program;
pub use failed::FailedPuzzle;
pub use history::History;
pub use job::{Benchmarked, Outcome};
pub use measure::{clear_away, peak_memory};
pub use plan::{Baseline, Bench};
pub use stored::Benchmark;
