//! Hands batches out in turns, and takes their results back in the same order.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use web_time::Instant;

use super::feed::Feed;
use super::shelf::{Shelf, Ticket};
use crate::error::{Error, ErrorKind};
use crate::input::{Fill, ReadTask};

pub(super) fn cancellation() -> Error {
    ErrorKind::Cancelled.because("the job was cancelled")
}

#[derive(Default)]
pub(super) struct Slot<B, R> {
    pub batch: B,
    pub result: R,
}

/// What a worker gets from the dispenser: a slot whose batch is filled, or a slot and the task that will fill it.
pub(super) struct Claim<B, R> {
    pub slot: Slot<B, R>,
    pub read_task: Option<ReadTask<B>>,
}

/// A batch's number in the order of the feed, with its content or with the error that ended the feed.
pub(super) type Turn<T> = (u64, Result<T, Error>);

/// A slot with its result. It is `None` if the read task found no record.
pub(super) type Worked<B, R> = Result<Option<Slot<B, R>>, Error>;

/// What a worker sends to the consumer. A batch that was cut into pieces makes several deliveries.
pub(super) struct Delivery {
    pub turn: u64,
    pub slot: Result<Option<Ticket>, Error>,
    pub is_last: bool,
}

/// The feed and the empty slots. It is behind a lock, so one worker uses it at a time.
pub(super) struct Dispenser<'a, F: Feed, R> {
    feed: F,
    shelf: &'a Shelf<Slot<F::Batch, R>>,
    empty_slots: Receiver<Ticket>,
    next_turn: u64,
    ended: bool,
}

impl<'a, F: Feed, R> Dispenser<'a, F, R> {
    pub(super) fn new(feed: F, shelf: &'a Shelf<Slot<F::Batch, R>>, empty_slots: Receiver<Ticket>) -> Self {
        Self { feed, shelf, empty_slots, next_turn: 0, ended: false }
    }

    pub(super) fn next(
        &mut self,
        spare: Option<Slot<F::Batch, R>>,
        stopped: &AtomicBool,
        cancelled: &AtomicBool,
        busy: &mut Duration,
    ) -> Option<Turn<Claim<F::Batch, R>>> {
        if self.ended {
            return None;
        }
        let mut slot = spare.or_else(|| Some(self.shelf.take(self.empty_slots.recv().ok()?)))?;
        let start = Instant::now();
        let filled = loop {
            if stopped.load(Relaxed) {
                return None;
            }
            if cancelled.load(Relaxed) {
                break Some(Err(cancellation()));
            }
            if let Some(read_task) = self.feed.read_task() {
                break Some(Ok(Claim { slot, read_task: Some(read_task) }));
            }
            match self.feed.fill(&mut slot.batch) {
                Ok(Fill::NotYet) => {}
                Ok(Fill::Ready) => break Some(Ok(Claim { slot, read_task: None })),
                Ok(Fill::End) => break None,
                Err(error) => break Some(Err(error)),
            }
        };
        self.ended = !matches!(filled, Some(Ok(_)));
        self.next_turn += 1;
        *busy += start.elapsed();
        Some((self.next_turn - 1, filled?))
    }
}

/// Consumes the slot behind a ticket, given whether it is the last piece of its turn. To go on, it returns the ticket
/// of a slot that may be used again, if there is one.
pub(super) type Consumer<'a> = dyn FnMut(Ticket, bool) -> Result<ControlFlow<(), Option<Ticket>>, Error> + 'a;

/// Calls `consume` on the deliveries in the order of their turns, and sends their slots back.
///
/// A delivery of `None` means that a worker panicked. Returning drops `recycle`, which wakes any worker that waits
/// for a slot.
pub(super) fn consume_in_order(
    deliveries: Receiver<Option<Delivery>>,
    recycle: Sender<Ticket>,
    consume: &mut Consumer,
    busy: &mut Duration,
) -> Result<(), Error> {
    let mut early = BTreeMap::<_, VecDeque<_>>::new();
    let mut due = 0;
    while let Ok(Some(delivery)) = deliveries.recv() {
        let start = Instant::now();
        early.entry(delivery.turn).or_default().push_back(delivery);
        while let Some(Delivery { slot, is_last, .. }) = early.get_mut(&due).and_then(VecDeque::pop_front) {
            if is_last {
                early.remove(&due);
                due += 1;
            }
            let Some(ticket) = slot? else { continue };
            match consume(ticket, is_last)? {
                ControlFlow::Break(()) => return Ok(()),
                ControlFlow::Continue(Some(empty)) => _ = recycle.send(empty),
                ControlFlow::Continue(None) => {}
            }
        }
        *busy += start.elapsed();
    }
    Ok(())
}
