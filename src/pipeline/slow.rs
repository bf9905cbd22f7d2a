//! Finds the puzzle that holds up a batch, so that the records before it come out, and names it or gives it up.
//!
//! A batch in which a search runs long is cut in halves, and these are tried in turn. The puzzles of a short one
//! run one by one, under the eye of another thread.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::input::Batch;
use crate::solver::allowance::Allowance;

/// Slow puzzles come in crowds, and each further halving would waste a try.
pub(super) const TAKEN_ONE_BY_ONE: usize = 256;
/// Far more than a search takes on any but a contrived or a very hard puzzle, and too little to notice.
const PATIENCE: Duration = Duration::from_millis(100);
const UNTIL_NAMED: Duration = Duration::from_secs(3);
/// How often the watching thread looks whether anybody still wants the result.
const GLANCE: Duration = Duration::from_millis(20);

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
        work: impl FnOnce() -> T,
    ) -> Option<T> {
        let tell = || self.listener.iter().for_each(|listener| listener(puzzle));
        watched(self.time_limit, tell, is_unwanted, work)
    }

    /// Replaces the puzzle of `batch` by a record that says why it has no answer.
    pub(super) fn give_up(&self, batch: &mut Batch) {
        *batch = batch.timed_out(self.time_limit.unwrap_or_default(), |_| true);
    }
}

/// What the `work` on one puzzle gives, unless it passes the limit or `is_unwanted` first.
fn watched<T>(
    time_limit: Option<Duration>,
    when_slow: impl FnOnce() + Send,
    is_unwanted: &(dyn Fn() -> bool + Sync),
    work: impl FnOnce() -> T,
) -> Option<T> {
    let (flag, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let (limit, (working, ended)) = (time_limit.unwrap_or(Duration::MAX), mpsc::channel::<()>());
    let (raised, mut when_slow) = (flag.clone(), Some(when_slow));
    let watch = move || {
        while ended.recv_timeout(GLANCE.min(limit)) == Err(RecvTimeoutError::Timeout) {
            if start.elapsed() >= limit || is_unwanted() {
                return raised.store(true, Relaxed);
            }
            when_slow.take_if(|_| start.elapsed() >= UNTIL_NAMED).into_iter().for_each(|tell| tell());
        }
    };
    thread::scope(|scope| {
        let _working = working;
        let allowance = match thread::Builder::new().name("watch".into()).spawn_scoped(scope, watch) {
            Ok(_) => Allowance::UntilRaised(flag),
            Err(_) => Allowance::ForEachSearch(limit),
        };
        allowance.run(work)
    })
}

impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}
