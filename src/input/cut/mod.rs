//! Cuts a plain file into chunks that workers parse at the same time.
//!
//! Between most lines of a list or a table the parser is *at rest*: nothing that it has read bears on what follows,
//! but for the list's shape and its latest record. From such a place on, each chunk is parsed by a copy of that parser,
//! and holds if the copy never needed that record, and ends at rest and in the same shape.
//! Then the next chunk began in the very state that one parser would have had, so
//! by induction the records are those of reading in turn. The first chunk that does not hold is given up with all
//! after it, and the reader goes on from its start.

mod chunk;
mod prefix_sum;

use std::fs::File;
use std::sync::Arc;

use super::batch::Batch;
use super::latest::Latest;
use super::sizing::Sizing;
use chunk::Chunk;
pub(super) use chunk::StartPoint;
pub(super) use prefix_sum::Extent;
use prefix_sum::PrefixSum;

/// Fills a batch without the reader, and tells whether that gave anything. Later ones wait for it, so it must be
/// called or dropped at once.
pub(crate) type ReadTask<B = Batch> = Box<dyn FnOnce(&mut B) -> bool + Send>;

pub(super) struct Cutter {
    file: Arc<File>,
    series: Option<Series>,
    /// Text before this offset is left to the reader.
    not_before: u64,
    /// The bytes that were left to it last time.
    backoff: u64,
}

/// Consecutive chunks from one start point.
struct Series {
    start_point: Arc<StartPoint>,
    prefix_sum: Arc<PrefixSum>,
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
        Self { file, series: None, not_before: 0, backoff: 0 }
    }

    pub(super) fn may_begin(&self, offset: u64) -> bool {
        self.series.is_none() && offset >= self.not_before
    }

    /// The next `bytes` bytes are to be cut.
    pub(super) fn begin(&mut self, start_point: StartPoint, bytes: u64) {
        let next = start_point.before.bytes;
        let (start_point, prefix_sum) = (Arc::new(start_point), Arc::default());
        self.series = Some(Series { start_point, prefix_sum, next, end: next + bytes, longest_chunk: 0 });
    }

    /// Touches no text and never waits, since workers take turns at this. `later` bytes follow in other inputs.
    pub(super) fn step(&mut self, sizing: &mut Sizing, later: u64) -> Option<Step> {
        let series = self.series.as_mut()?;
        let (progress, left, is_own) =
            (series.prefix_sum.progress(), series.end - series.next, series.start_point.is_own);
        if progress.has_failed || (left == 0 && !progress.has_pending) {
            // Where chunks keep failing, ever more is read in turn, so that little is parsed twice.
            let is_in_vain = progress.total.bytes <= self.backoff;
            self.backoff = series.longest_chunk.max(if is_in_vain { 2 * self.backoff } else { 0 });
            self.not_before =
                series.end.min(series.start_point.before.bytes + progress.total.bytes + self.backoff);
            let latest = series.prefix_sum.latest();
            self.series = None;
            return Some(Step::Done { extent: progress.total, latest, is_own });
        }
        if left == 0 {
            let prefix_sum = series.prefix_sum.clone();
            return Some(Step::ReadTask(Box::new(move |_| {
                prefix_sum.wait();
                false
            })));
        }
        sizing.learn(progress.last_chunk.records as usize, progress.last_chunk.bytes as usize);
        let bytes = left.min(if is_own { sizing.chunk(left, later) } else { Sizing::COUNTED_CHUNK });
        let chunk = Chunk {
            file: self.file.clone(),
            start_point: series.start_point.clone(),
            range: series.next..series.next + bytes,
            limit: sizing.limit,
            ticket: series.prefix_sum.ticket(),
        };
        (series.next, series.longest_chunk) = (series.next + bytes, series.longest_chunk.max(bytes));
        Some(Step::ReadTask(Box::new(|batch| chunk.read(batch))))
    }
}

#[cfg(test)]
mod tests;
