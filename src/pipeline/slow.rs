//! Finds the puzzle that holds up a batch, so that it can be named or given up, and the records before it come out.
//!
//! 1. Each batch is first tried whole, with a short time allowed for each search.
//! 2. If a search runs out of it, the work is thrown away, and the batch is cut in halves that are tried in turn.
//! 3. A short piece is no longer halved. Its puzzles run one by one, while another thread watches the clock.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use crate::input::Batch;
use crate::solver::allowance::{Allowance, Stopped};

/// As a constant, it keeps the code for threads out of a WebAssembly module.
pub(super) const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// A piece of at most this many puzzles is not halved again. Slow puzzles come in runs, so most halves would fail
/// too.
pub(super) const TAKEN_ONE_BY_ONE: usize = 256;
/// The time for each search in a first try. Only contrived or very hard puzzles need more, and a user will not notice
/// the loss.
const PATIENCE: Duration = Duration::from_millis(100);
/// After this long, the listener is told of the puzzle.
const UNTIL_NAMED: Duration = Duration::from_secs(3);
/// How often the watching thread wakes up.
pub(super) const POLLING_INTERVAL: Duration = Duration::from_millis(20);

/// A puzzle that a job has been working on for a few seconds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SlowPuzzle<'a> {
    /// The name of its list, as in records.
    pub file: &'a str,
    /// Its line there, from 1.
    pub line: u64,
}

type Listener = Box<dyn Fn(SlowPuzzle) + Send + Sync>;

#[derive(Default)]
pub(super) struct Watch {
    pub time_limit: Option<Duration>,
    pub listener: Option<Listener>,
}

impl Watch {
    /// For the first try at any batch.
    pub(super) fn patience(&self) -> Allowance {
        Allowance::ForEachSearch(self.time_limit.map_or(PATIENCE, |limit| limit.min(PATIENCE)))
    }

    /// The result of `work` on one puzzle, unless the time limit passes or it `is_unwanted` first.
    pub(super) fn run<T>(
        &self,
        puzzle: SlowPuzzle,
        is_unwanted: &(dyn Fn() -> bool + Sync),
        mut work: impl FnMut() -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let mut result = None;
        self.watched(puzzle, is_unwanted, &mut || work().map(|value| result = Some(value)))?;
        Ok(result.expect("the work has ended"))
    }

    /// Runs `work` while another thread watches. That tells the listener after a few seconds, and stops the searches
    /// once the result `is_unwanted`. They mind the time limit themselves, since that thread may wake late.
    fn watched(
        &self,
        puzzle: SlowPuzzle,
        is_unwanted: &(dyn Fn() -> bool + Sync),
        work: &mut dyn FnMut() -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let start = Instant::now();
        let deadline = self.time_limit.and_then(|limit| start.checked_add(limit));
        let flag = Arc::new(AtomicBool::new(false));
        if !HAS_THREADS {
            return Allowance::Until(flag, deadline).run(work);
        }
        let raised = flag.clone();
        // Dropping the sender wakes the watching thread, and ends it.
        let (working, ended) = mpsc::channel::<()>();
        let mut listener = self.listener.as_ref();
        let watch = move || {
            while ended.recv_timeout(POLLING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if is_unwanted() {
                    return raised.store(true, Relaxed);
                }
                if let Some(tell) = listener.take_if(|_| start.elapsed() >= UNTIL_NAMED) {
                    tell(puzzle);
                }
            }
        };
        thread::scope(|scope| {
            let _working = working;
            // Without the thread, the work is the same.
            let _ = thread::Builder::new().name("watch".into()).spawn_scoped(scope, watch);
            Allowance::Until(flag, deadline).run(work)
        })
    }

    /// Replaces the puzzle of `batch` by a record that says why it has no answer.
    pub(super) fn give_up(&self, batch: &mut Batch) {
        *batch = batch.timed_out(self.time_limit.unwrap_or_default(), |_| true);
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}
