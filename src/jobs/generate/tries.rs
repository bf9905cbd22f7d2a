//! The numbers of the tries, in batches.

use std::ops::Range;

use super::request::Request;
use crate::error::Error;
use crate::input::Fill;
use crate::pipeline::Feed;
use crate::schema::fields::Check;

/// Enough puzzles to keep the counter's lanes full.
const BATCH_LIMIT: usize = 2048;
const FIRST_BATCH: u64 = 32;

/// Its ranges double up to `largest_step`. So a few common puzzles come at once.
pub(super) struct Tries {
    left: Range<u64>,
    step: u64,
    largest_step: u64,
}

impl Tries {
    /// For `count` puzzles in all. The job `may_drop_any` if it has other reasons than the requests' conditions.
    pub(super) fn new(requests: &[Request], count: u64, may_drop_any: bool, threads: usize) -> Self {
        let Request { conditions, classifier, .. } = &requests[0];
        let all_pass = !may_drop_any
            && !conditions.need_a_run()
            && conditions.clues == (0..=81)
            && conditions.checks.is_empty();
        let fields = requests.iter().flat_map(|it| &it.conditions.checks).flat_map(Check::fields);
        let (end, largest_step) = match count {
            0 => (0, 1),
            _ if requests.iter().all(|request| request.method.steers()) => (u64::MAX, 1),
            _ if all_pass => (count, count.div_ceil(threads as u64).min(BATCH_LIMIT as u64)),
            _ => (u64::MAX, classifier.batch_limit(fields).min(BATCH_LIMIT) as u64),
        };
        Self { left: 0..end, step: count.max(FIRST_BATCH).min(largest_step), largest_step }
    }
}

impl Feed for Tries {
    type Batch = Range<u64>;

    fn fill(&mut self, batch: &mut Range<u64>) -> Result<Fill, Error> {
        *batch = self.left.start..self.left.start.saturating_add(self.step).min(self.left.end);
        self.left.start = batch.end;
        self.step = self.largest_step.min(2 * self.step);
        Ok(if batch.is_empty() { Fill::End } else { Fill::Ready })
    }
}
