//! The prefix sum over chunks that are parsed at the same time.

use std::collections::VecDeque;
use std::ops::Add;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::input::latest::Latest;

/// The size of some whole lines.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Extent {
    pub bytes: u64,
    pub lines: u64,
    pub records: u64,
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (bytes, lines) = (self.bytes + other.bytes, self.lines + other.lines);
        Self { bytes, lines, records: self.records + other.records }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Of the chunks that have been added up, and of the last of them.
    pub total: Extent,
    pub last_chunk: Extent,
    /// The next chunk was given up, so the total is final.
    pub has_failed: bool,
    /// Whether a chunk has yet to be added up.
    pub has_pending: bool,
}

#[derive(Default)]
pub(super) struct PrefixSum(Mutex<State>);

#[derive(Default)]
struct State {
    progress: Progress,
    pending: VecDeque<Arc<Slot>>,
    /// At the end of the chunks that have been added up, if they held a record.
    latest: Option<Latest>,
}

#[derive(Default)]
struct Slot {
    /// `None` for a chunk that was given up.
    own: OnceLock<Option<Extent>>,
    /// `None` if this chunk or an earlier one was given up.
    before: OnceLock<Option<Extent>>,
    latest: OnceLock<Option<Latest>>,
}

/// A chunk's place in the order. Dropping it gives the chunk up, so that not even a panic leaves others waiting.
pub(super) struct Ticket {
    prefix_sum: Arc<PrefixSum>,
    slot: Arc<Slot>,
}

impl PrefixSum {
    pub(super) fn ticket(self: &Arc<Self>) -> Ticket {
        let slot = Arc::<Slot>::default();
        self.state().pending.push_back(slot.clone());
        Ticket { prefix_sum: self.clone(), slot }
    }

    pub(super) fn progress(&self) -> Progress {
        let state = self.state();
        Progress { has_pending: !state.pending.is_empty(), ..state.progress }
    }

    pub(super) fn latest(&self) -> Option<Latest> {
        self.state().latest.clone()
    }

    /// Until all chunks so far have been added up.
    pub(super) fn wait(&self) {
        let last = self.state().pending.back().cloned();
        last.inspect(|slot| _ = slot.before.wait());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    /// Publishes the chunk's extent, and waits for that of all before it. `None` if one of them was given up.
    pub(super) fn publish(self, extent: Extent, latest: Option<Latest>) -> Option<Extent> {
        let slot = self.slot.clone();
        slot.latest.get_or_init(|| latest);
        slot.own.get_or_init(|| Some(extent));
        drop(self);
        *slot.before.wait()
    }
}

impl Drop for Ticket {
    /// Whoever closes a gap adds up all that waits behind it, so workers need not wake each other in a chain.
    fn drop(&mut self) {
        self.slot.own.get_or_init(|| None);
        let State { progress, pending, latest } = &mut *self.prefix_sum.state();
        while let Some(slot) = pending.front()
            && let Some(own) = slot.own.get()
        {
            let own = own.filter(|_| !progress.has_failed);
            slot.before.get_or_init(|| own.and(Some(progress.total)));
            match own {
                Some(own) => {
                    (progress.total, progress.last_chunk) = (progress.total + own, own);
                    *latest = slot.latest.get().cloned().flatten().or(latest.take());
                }
                None => progress.has_failed = true,
            }
            pending.pop_front();
        }
    }
}
