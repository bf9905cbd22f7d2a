//! Cuts a plain file into chunks that workers parse at the same time.
//!
//! Between most lines of a list or a table the parser is *at rest*: nothing that it has read bears on what follows,
//! but for the list's shape and its latest record. From such a place on, each chunk is parsed by a copy of that parser,
//! and holds if the copy never needed that record, and ends at rest and in the same shape.
//! Then the next chunk began in the very state that one parser would have had, so
//! by induction the records are those of reading in turn. The first chunk that does not hold is given up with all
//! after it, and the reader goes on from its start.

mod chunk;
mod ledger;

use std::fs::File;
use std::sync::Arc;

use super::batch::Batch;
use super::latest::Latest;
use super::sizing::Sizing;
use chunk::Chunk;
pub(super) use chunk::Origin;
pub(super) use ledger::Extent;
use ledger::Ledger;

/// Fills a batch without the reader, and tells whether that gave anything. Later ones wait for it, so it must be
/// called or dropped at once.
pub(crate) type ReadTask<B = Batch> = Box<dyn FnOnce(&mut B) -> bool + Send>;

pub(super) struct Cutter {
    file: Arc<File>,
    run: Option<Run>,
    /// Text before this offset is left to the reader.
    not_before: u64,
    /// The bytes that were left to it last time.
    setback: u64,
}

/// Consecutive chunks from one origin.
struct Run {
    origin: Arc<Origin>,
    ledger: Arc<Ledger>,
    /// The offsets of the next cut and the last.
    next: u64,
    end: u64,
    longest_chunk: u64,
}

pub(super) enum Step {
    ReadTask(ReadTask),
    /// The chunks have covered this much, and the reader goes on after it.
    Done {
        extent: Extent,
        latest: Option<Latest>,
        is_own: bool,
    },
}

impl Cutter {
    pub(super) fn new(file: Arc<File>) -> Self {
        Self { file, run: None, not_before: 0, setback: 0 }
    }

    pub(super) fn may_begin(&self, offset: u64) -> bool {
        self.run.is_none() && offset >= self.not_before
    }

    /// The next `bytes` bytes are to be cut.
    pub(super) fn begin(&mut self, origin: Origin, bytes: u64) {
        let next = origin.before.bytes;
        let (origin, ledger) = (Arc::new(origin), Arc::default());
        self.run = Some(Run { origin, ledger, next, end: next + bytes, longest_chunk: 0 });
    }

    /// Touches no text and never waits, since workers take turns at this. `later` bytes follow in other inputs.
    pub(super) fn step(&mut self, sizing: &mut Sizing, later: u64) -> Option<Step> {
        let run = self.run.as_mut()?;
        let (balance, left, is_own) = (run.ledger.balance(), run.end - run.next, run.origin.is_own);
        if balance.is_broken || (left == 0 && !balance.is_open) {
            // Where chunks keep failing, ever more is read in turn, so that little is parsed twice.
            let is_in_vain = balance.total.bytes <= self.setback;
            self.setback = run.longest_chunk.max(if is_in_vain { 2 * self.setback } else { 0 });
            self.not_before = run.end.min(run.origin.before.bytes + balance.total.bytes + self.setback);
            let latest = run.ledger.latest();
            self.run = None;
            return Some(Step::Done { extent: balance.total, latest, is_own });
        }
        if left == 0 {
            let ledger = run.ledger.clone();
            return Some(Step::ReadTask(Box::new(move |_| {
                ledger.wait();
                false
            })));
        }
        sizing.learn(balance.latest.records as usize, balance.latest.bytes as usize);
        let bytes = left.min(if is_own { sizing.chunk(left, later) } else { Sizing::COUNTED_CHUNK });
        let chunk = Chunk {
            file: self.file.clone(),
            origin: run.origin.clone(),
            range: run.next..run.next + bytes,
            limit: sizing.limit,
            ticket: run.ledger.ticket(),
        };
        (run.next, run.longest_chunk) = (run.next + bytes, run.longest_chunk.max(bytes));
        Some(Step::ReadTask(Box::new(|batch| chunk.read(batch))))
    }
}

#[cfg(test)]
mod tests;
