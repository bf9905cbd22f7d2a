//! Batches in, results out in the same order, on all threads and in bounded memory.
//!
//! ```text
//!  ┌───────────────────────────────── empty slots ◀───────────────────────────────────┐
//!  └▶ feed (one worker at a time) ▶ read task, work (all workers) ▶ consume (the caller, in order)
//! ```
//!
//! A slot holds a batch and its result. A fixed number of slots circulates, so buffers are reused, and a slow
//! consumer or one slow batch makes the workers wait instead of filling memory.
//!
//! The feed can fill a batch itself, while all other workers wait for it. Where it can, it hands out a read task
//! instead: a byte range that the worker parses on its own, while the feed serves the next worker.

mod feed;
mod input_log;
mod lines;
mod progress;
mod records;
mod rows;
mod shelf;
mod sink;
mod slow;
#[cfg(feature = "arrow")]
mod table_rows;
#[cfg(test)]
mod tests;
mod turns;
mod workers;

pub(crate) use feed::Feed;
pub use input_log::InputLog;
pub(crate) use input_log::{EXAMPLES, identified};
pub(crate) use lines::{status_of, write_lines};
pub use progress::{Flow, Progress};
pub use records::{Column, Records};
pub(crate) use records::{RecordPlace, Summary, written_batch_limit};
pub(crate) use rows::HeldRow;
pub use rows::Rows;
pub use sink::{CompareSink, Sink};
pub use slow::SlowPuzzle;
#[cfg(feature = "arrow")]
pub(crate) use table_rows::{detached, has_categories};
pub use workers::Pipeline;
