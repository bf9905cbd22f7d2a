//! Cuts a plain file into chunks that workers parse in parallel.
//!
//! The plain way to read a list is with one parser, line after line. The chunks must give exactly the same records:
//!
//! 1. The reader parses the first records in order, which shows how long the lines are.
//! 2. It then hands out byte ranges. A worker moves both ends of its range back to the start of a line, and parses
//!    those lines with a copy of the reader's parser, numbering them from 1.
//! 3. The worker adds its counts of bytes, lines and records to a prefix sum over the chunks. From the sum of all
//!    earlier chunks it corrects its line numbers and record indices.
//! 4. If a chunk fails, it is discarded with all later chunks. The reader parses on in order from the start of that
//!    chunk, and tries cutting again further on.
//!
//! A copy of the parser is as good as the parser only where that is *at rest*: no grid or quoted field is open, so
//! all that it knows of earlier lines is its latest record. A copy does not know that record. So a chunk fails unless
//! its parser never needed the record, met no grid, and ends at rest. If it does not fail, the next chunk started in
//! the state that a single parser would have had there, and by induction all records are the same.

mod chunk;
mod prefix_sum;

use std::fs::File;
use std::sync::Arc;

use super::batch::Batch;
use super::latest::Latest;
use super::sizing::Sizing;
use chunk::Chunk;
pub(super) use chunk::StartPoint;
pub(super) use prefix_sum::{Extent, PrefixSum};

/// Fills a batch without holding the reader, and returns whether the batch has anything in it. Later tasks wait for
/// this one, so it must be called or dropped at once.
pub(crate) type ReadTask<B = Batch> = Box<dyn FnOnce(&mut B) -> bool + Send>;

/// Hands out the chunks of one file.
pub(super) struct Cutter {
    file: Arc<File>,
    series: Option<Series>,
    /// No new series starts before this offset: the reader parses up to it in order.
    not_before: u64,
    /// How many bytes the reader was to parse in order after the last series.
    backoff: u64,
}

/// Consecutive chunks from one start point. A series ends with its range of bytes, or with its first failed chunk.
struct Series {
    start_point: Arc<StartPoint>,
    prefix_sum: Arc<PrefixSum>,
    /// The offset at which the next chunk starts.
    next: u64,
    /// The offset at which the last chunk ends.
    end: u64,
    longest_chunk: u64,
}

pub(super) enum Step {
    ReadTask(ReadTask),
    /// The series has ended. Its good chunks covered `extent`, and the reader goes on after that.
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

    /// Starts a series of chunks over the next `bytes` bytes.
    pub(super) fn begin(&mut self, start_point: StartPoint, bytes: u64) {
        let next = start_point.before.bytes;
        let start_point = Arc::new(start_point);
        let prefix_sum = Arc::default();
        self.series = Some(Series { start_point, prefix_sum, next, end: next + bytes, longest_chunk: 0 });
    }

    /// The next step of the current series, or `None` if there is no series. It reads no text and never waits, since
    /// the caller holds the reader, which all workers share. `later` is the number of bytes in the inputs after this
    /// one.
    pub(super) fn step(&mut self, sizing: &mut Sizing, later: u64) -> Option<Step> {
        let series = self.series.as_mut()?;
        let progress = series.prefix_sum.progress();
        let left = series.end - series.next;
        let is_own = series.start_point.is_own;
        if progress.has_failed || (left == 0 && !progress.has_pending) {
            // The reader parses at least one chunk's length in order, to get past what made a chunk fail. If the
            // series got no further than the last backoff, the backoff doubles, so that little text is parsed twice.
            let is_in_vain = progress.total.bytes <= self.backoff;
            self.backoff = series.longest_chunk.max(if is_in_vain { 2 * self.backoff } else { 0 });
            self.not_before =
                series.end.min(series.start_point.before.bytes + progress.total.bytes + self.backoff);
            let latest = series.prefix_sum.latest();
            self.series = None;
            return Some(Step::Done { extent: progress.total, latest, is_own });
        }
        if left == 0 {
            return Some(Step::ReadTask(series.prefix_sum.waiting()));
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
        series.next += bytes;
        series.longest_chunk = series.longest_chunk.max(bytes);
        Some(Step::ReadTask(Box::new(|batch| chunk.read(batch))))
    }
}

#[cfg(test)]
mod tests;
