//! Tells each chunk the total size of all chunks before it, although they are parsed in parallel.
//!
//! Each chunk takes a [`Ticket`], in file order, which puts a slot at the back of a queue. When the chunk is parsed,
//! it writes its size into its slot. Slots that have a size are taken off the front of the queue and added to a
//! running total, and each is told the total before it. A chunk waits only for that number.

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
        let bytes = self.bytes + other.bytes;
        let lines = self.lines + other.lines;
        Self { bytes, lines, records: self.records + other.records }
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Progress {
    /// The size of all chunks that have been added up.
    pub total: Extent,
    /// The size of the last of them.
    pub last_chunk: Extent,
    /// Whether the chunk after them failed, so that the total is final.
    pub has_failed: bool,
    /// Whether any chunk has yet to be added up.
    pub has_pending: bool,
}

#[derive(Default)]
pub(in crate::input) struct PrefixSum(Mutex<State>);

#[derive(Default)]
struct State {
    progress: Progress,
    /// The chunks that have not been added up, in file order.
    pending: VecDeque<Arc<Slot>>,
    /// The parser's state after the last record of the chunks that have been added up, if there are any.
    latest: Option<Latest>,
}

#[derive(Default)]
struct Slot {
    /// The size of this chunk, or `None` if it failed.
    own: OnceLock<Option<Extent>>,
    /// The size of all earlier chunks, or `None` if this chunk or an earlier one failed.
    before: OnceLock<Option<Extent>>,
    latest: OnceLock<Latest>,
}

/// A chunk's place in the queue. Dropping it without publishing marks the chunk as failed, so that not even a panic
/// leaves other workers waiting.
pub(in crate::input) struct Ticket {
    prefix_sum: Arc<PrefixSum>,
    slot: Arc<Slot>,
}

impl PrefixSum {
    pub(in crate::input) fn ticket(self: &Arc<Self>) -> Ticket {
        let slot = Arc::<Slot>::default();
        self.state().pending.push_back(slot.clone());
        Ticket { prefix_sum: self.clone(), slot }
    }

    pub(in crate::input) fn progress(&self) -> Progress {
        let state = self.state();
        Progress { has_pending: !state.pending.is_empty(), ..state.progress }
    }

    pub(in crate::input) fn latest(&self) -> Option<Latest> {
        self.state().latest.clone()
    }

    /// Waits until all chunks that have a ticket have been added up.
    fn wait(&self) {
        let last = self.state().pending.back().cloned();
        if let Some(slot) = last {
            slot.before.wait();
        }
    }

    /// A task that only [waits](Self::wait), for when all chunks are handed out.
    pub(in crate::input) fn waiting<B>(self: &Arc<Self>) -> Box<dyn FnOnce(&mut B) -> bool + Send> {
        let prefix_sum = self.clone();
        Box::new(move |_| {
            prefix_sum.wait();
            false
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    /// Publishes the chunk's size, and waits for the total size of all earlier chunks. Returns `None` if one of them
    /// failed.
    pub(in crate::input) fn publish(self, extent: Extent, latest: Option<Latest>) -> Option<Extent> {
        let slot = self.slot.clone();
        if let Some(latest) = latest {
            slot.latest.get_or_init(|| latest);
        }
        slot.own.get_or_init(|| Some(extent));
        drop(self);
        *slot.before.wait()
    }
}

impl Drop for Ticket {
    /// Adds up all finished chunks at the front of the queue, not only this one, so that waiting workers need not
    /// wake each other one by one.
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
                    progress.total = progress.total + own;
                    progress.last_chunk = own;
                    *latest = slot.latest.get().cloned();
                }
                None => progress.has_failed = true,
            }
            pending.pop_front();
        }
    }
}
