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
pub(super) struct Balance {
    /// Of the chunks that have been added up, and of the last of them.
    pub total: Extent,
    pub latest: Extent,
    /// The next chunk was given up, so the total is final.
    pub is_broken: bool,
    /// Whether a chunk has yet to be added up.
    pub is_open: bool,
}

#[derive(Default)]
pub(super) struct Ledger(Mutex<Book>);

#[derive(Default)]
struct Book {
    balance: Balance,
    open: VecDeque<Arc<Posting>>,
    /// At the end of the chunks that have been added up, if they held a record.
    latest: Option<Latest>,
}

#[derive(Default)]
struct Posting {
    /// `None` for a chunk that was given up.
    own: OnceLock<Option<Extent>>,
    /// `None` if this chunk or an earlier one was given up.
    before: OnceLock<Option<Extent>>,
    latest: OnceLock<Option<Latest>>,
}

/// A chunk's place in the order. Dropping it gives the chunk up, so that not even a panic leaves others waiting.
pub(super) struct Ticket {
    ledger: Arc<Ledger>,
    posting: Arc<Posting>,
}

impl Ledger {
    pub(super) fn ticket(self: &Arc<Self>) -> Ticket {
        let posting = Arc::<Posting>::default();
        self.book().open.push_back(posting.clone());
        Ticket { ledger: self.clone(), posting }
    }

    pub(super) fn balance(&self) -> Balance {
        let book = self.book();
        Balance { is_open: !book.open.is_empty(), ..book.balance }
    }

    pub(super) fn latest(&self) -> Option<Latest> {
        self.book().latest.clone()
    }

    /// Until all chunks so far have been added up.
    pub(super) fn wait(&self) {
        let last = self.book().open.back().cloned();
        last.inspect(|posting| _ = posting.before.wait());
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    /// Publishes the chunk's extent, and waits for that of all before it. `None` if one of them was given up.
    pub(super) fn settle(self, extent: Extent, latest: Option<Latest>) -> Option<Extent> {
        let posting = self.posting.clone();
        posting.latest.get_or_init(|| latest);
        posting.own.get_or_init(|| Some(extent));
        drop(self);
        *posting.before.wait()
    }
}

impl Drop for Ticket {
    /// Whoever closes a gap adds up all that waits behind it, so workers need not wake each other in a chain.
    fn drop(&mut self) {
        self.posting.own.get_or_init(|| None);
        let Book { balance, open, latest } = &mut *self.ledger.book();
        while let Some(posting) = open.front()
            && let Some(own) = posting.own.get()
        {
            let own = own.filter(|_| !balance.is_broken);
            posting.before.get_or_init(|| own.and(Some(balance.total)));
            match own {
                Some(own) => {
                    (balance.total, balance.latest) = (balance.total + own, own);
                    *latest = posting.latest.get().cloned().flatten().or(latest.take());
                }
                None => balance.is_broken = true,
            }
            open.pop_front();
        }
    }
}
