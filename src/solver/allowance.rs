//! Time limits for the searches that can take long on one puzzle: for solutions, backdoors, deep trials, chains and
//! braids. All other work on a puzzle ends soon by itself.
//!
//! [`Allowance::run`] sets a limit for this thread, and each search checks it through a [`Timer`]. A search that is
//! over the limit returns [`Stopped::OutOfTime`], and its callers pass that on. Whatever ran the search can be used again.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(feature = "jobs"))]
use std::time::Instant;

// The standard clock panics in a browser. Only jobs set limits, so the bare library needs no JavaScript.
#[cfg(feature = "jobs")]
use web_time::Instant;

use crate::error::{Error, ErrorKind};

/// Why the work on some puzzles ended before it had an answer.
#[derive(Debug)]
pub(crate) enum Stopped {
    /// This thread's [`Allowance`] is used up. The work may be tried again.
    OutOfTime,
    /// A user's rule has failed, which ends the job.
    RuleFailed(Box<RuleFailure>),
}

#[derive(Debug)]
pub(crate) struct RuleFailure {
    pub error: Error,
    /// Each digit's board at the start of the run, by which a job finds the puzzle in its batch.
    pub start: Option<[u128; 9]>,
    /// The lanes keep no start, and give the puzzle's slot instead.
    pub slot: Option<usize>,
}

impl Stopped {
    #[cold]
    pub(crate) fn in_slot(mut self, slot: usize) -> Self {
        if let Self::RuleFailed(failure) = &mut self {
            failure.slot = Some(slot);
        }
        self
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::OutOfTime => {
                ErrorKind::TimedOut.because("the puzzle was not solved within the time limit")
            }
            Stopped::RuleFailed(failure) => failure.error,
        }
    }
}

/// How long searches may take.
#[derive(Clone, Default)]
pub(crate) enum Allowance {
    #[default]
    Unlimited,
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    ForEachSearch(Duration),
    /// For all searches together, until another thread raises the flag or the deadline passes.
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    Until(Arc<AtomicBool>, Option<Instant>),
    /// This many checks pass, and the next one fails. Every step is then a check, so that a test can stop even a
    /// short search, and at the same point every time.
    #[cfg(test)]
    ForChecks(u32),
}

thread_local! {
    static ALLOWANCE: RefCell<Allowance> = const { RefCell::new(Allowance::Unlimited) };
}

impl Allowance {
    /// Runs `work` under this allowance. The thread's earlier allowance holds again afterwards.
    pub(crate) fn run<T>(self, work: impl FnOnce() -> Result<T, Stopped>) -> Result<T, Stopped> {
        let _earlier = RestoreOnDrop(ALLOWANCE.replace(self));
        work()
    }
}

/// Runs `work` on all `items` at once. If that takes longer than `limit`, it runs on each alone, and returns those that
/// again take longer. It narrows an [`Allowance::Until`], and fails once that is used up.
#[cfg(feature = "jobs")]
pub(crate) fn each_within<'a, T>(
    limit: Option<Duration>,
    items: &'a [T],
    work: &mut dyn FnMut(&[T]) -> Result<(), Stopped>,
) -> Result<Vec<&'a T>, Stopped> {
    let (Some(limit), Allowance::Until(flag, deadline)) = (limit, ALLOWANCE.with_borrow(Clone::clone)) else {
        return work(items).map(|()| Vec::new());
    };
    let mut is_in_time = |items| {
        let sooner = deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        match Allowance::Until(flag.clone(), sooner).run(|| work(items)) {
            Err(Stopped::OutOfTime) => Timer::default().check().map(|()| false),
            end => end.map(|()| true),
        }
    };
    let mut slow = Vec::new();
    if !is_in_time(items)? {
        for item in items {
            slow.extend((!is_in_time(std::slice::from_ref(item))?).then_some(item));
        }
    }
    Ok(slow)
}

/// Runs `work` to its end, even on a thread that has a limit. Only a user's rule can make it fail.
pub(crate) fn try_without_limit<T>(work: impl FnOnce() -> Result<T, Stopped>) -> Result<T, Error> {
    Ok(Allowance::Unlimited.run(work)?)
}

/// The same for work that runs no rule, or whose caller says that it panics if one fails.
pub(crate) fn without_limit<T>(work: impl FnOnce() -> Result<T, Stopped>) -> T {
    try_without_limit(work).unwrap_or_else(|error| panic!("{error}"))
}

/// Puts an allowance back, also after a panic, since the thread may go on to other work.
struct RestoreOnDrop(Allowance);

impl Drop for RestoreOnDrop {
    fn drop(&mut self) {
        ALLOWANCE.set(std::mem::take(&mut self.0));
    }
}

/// Checks one search against the allowance. The search's time counts from the first check.
#[derive(Default)]
pub(crate) struct Timer {
    steps: u32,
    start: Option<Instant>,
}

impl Timer {
    /// Most searches take fewer steps than this, and so never read the clock.
    const STEPS_PER_CHECK: u32 = 256;

    /// Counts a short step of the search, and now and then [checks](Self::check) the time.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Stopped> {
        #[cfg(test)]
        if ALLOWANCE.with_borrow(|allowance| matches!(allowance, Allowance::ForChecks(_))) {
            return self.check();
        }
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(Self::STEPS_PER_CHECK) { self.check() } else { Ok(()) }
    }

    /// Fails if the time is up.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Stopped> {
        let is_up = ALLOWANCE.with_borrow_mut(|allowance| match allowance {
            Allowance::Unlimited => false,
            Allowance::ForEachSearch(time) => self.start.get_or_insert_with(Instant::now).elapsed() > *time,
            Allowance::Until(flag, deadline) => {
                flag.load(Relaxed) || deadline.is_some_and(|it| Instant::now() >= it)
            }
            // Only one check fails, so a test notices a caller that drops the error and goes on.
            #[cfg(test)]
            Allowance::ForChecks(left) => std::mem::replace(left, left.wrapping_sub(1)) == 0,
        });
        if is_up { Err(Stopped::OutOfTime) } else { Ok(()) }
    }
}

/// Stops `work` at its first check of the time, in the middle and at its last. Each time it must say so, and the same
/// worker must then give the result of a fresh one.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_recovers<W, T: std::fmt::Debug + PartialEq>(
    new_worker: impl Fn() -> W,
    work: impl Fn(&mut W) -> Result<T, Stopped>,
) {
    let _earlier = RestoreOnDrop(ALLOWANCE.replace(Allowance::ForChecks(u32::MAX)));
    let expected = work(&mut new_worker()).expect("no test makes that many checks");
    let Allowance::ForChecks(left) = ALLOWANCE.take() else { unreachable!("it was just set") };
    let checks = u32::MAX - left;
    assert!(checks > 0, "the work never checks the time");
    for passed in [0, checks / 2, checks - 1] {
        let mut worker = new_worker();
        let end = Allowance::ForChecks(passed).run(|| work(&mut worker));
        assert!(matches!(end, Err(Stopped::OutOfTime)), "{passed} of {checks}");
        assert_eq!(without_limit(|| work(&mut worker)), expected, "after {passed} of {checks}");
    }
}
