//! How long this thread's searches for solutions, chains and braids may take. All other work on a puzzle is bounded by itself.
//!
//! A search that runs out of time gives a false answer and says so here, and whoever set the allowance throws away
//! all that came of the work. So no result in between needs a state for it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(Clone, Default)]
pub(crate) enum Allowance {
    #[default]
    Unlimited,
    ForEachSearch(Duration),
    /// For all searches together, until another thread raises the flag.
    UntilRaised(Arc<AtomicBool>),
}

thread_local! {
    static ALLOWANCE: RefCell<Allowance> = RefCell::default();
    static IS_SPENT: Cell<bool> = const { Cell::new(false) };
}

impl Allowance {
    /// What `work` gives, unless a search in it ran out of time.
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        // Also after a panic, since the thread may go on to other work.
        struct Lift;
        impl Drop for Lift {
            fn drop(&mut self) {
                ALLOWANCE.take();
                IS_SPENT.set(false);
            }
        }
        let _lift = Lift;
        ALLOWANCE.set(self);
        Some(work()).filter(|_| !Self::is_spent())
    }

    /// Whether the work at hand will be thrown away. It must then leave no trace.
    pub(crate) fn is_spent() -> bool {
        IS_SPENT.get()
    }
}

/// One search's use of the allowance.
#[derive(Default)]
pub(crate) struct Timer {
    steps: u32,
    start: Option<Instant>,
}

impl Timer {
    /// The clock is read once in so many steps, and most searches end sooner.
    const STEPS: u32 = 256;

    #[inline]
    pub(crate) fn is_up_after_a_step(&mut self) -> bool {
        // Once it is up, the count stands still and it stays so.
        let is_up = self.steps % Self::STEPS == Self::STEPS - 1 && self.is_up();
        self.steps = self.steps.wrapping_add(u32::from(!is_up));
        is_up
    }

    pub(crate) fn is_up(&mut self) -> bool {
        let is_up = ALLOWANCE.with_borrow(|allowance| match allowance {
            Allowance::Unlimited => false,
            Allowance::ForEachSearch(time) => self.start.get_or_insert_with(Instant::now).elapsed() > *time,
            Allowance::UntilRaised(flag) => flag.load(Relaxed),
        });
        IS_SPENT.set(IS_SPENT.get() || is_up);
        IS_SPENT.get()
    }
}
