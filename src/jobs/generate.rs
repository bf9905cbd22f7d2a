//! Generates random minimal puzzles on all threads, in an order that only the seed decides.

use std::ops::Range;

use super::pipeline::{Feed, Flow, Pipeline};
use crate::input::{Fill, InputError};
use crate::solver::{Backend, Counter, minimal_puzzles};

/// Enough puzzles to keep the counter's lanes full.
const BATCH_LIMIT: u64 = 2048;

/// The puzzles' numbers, in ranges of `step`.
struct Numbers {
    left: Range<u64>,
    step: u64,
}

impl Feed for Numbers {
    type Batch = Range<u64>;

    fn fill(&mut self, batch: &mut Range<u64>) -> Result<Fill, InputError> {
        *batch = self.left.start..self.left.start.saturating_add(self.step).min(self.left.end);
        self.left.start = batch.end;
        Ok(if batch.is_empty() { Fill::End } else { Fill::Ready })
    }
}

/// Gives `consume` the first `count` puzzles of `seed` as lines of text, with the number made so far.
pub(crate) fn generate<E: From<InputError>>(
    pipeline: &Pipeline,
    backend: Backend,
    seed: u64,
    count: u64,
    mut consume: impl FnMut(u64, &[u8]) -> Flow<E>,
) -> Result<(), E> {
    let feed = Numbers { left: 0..count, step: count.div_ceil(pipeline.threads() as u64).min(BATCH_LIMIT) };
    let work = |counter: &mut Counter, numbers: &Range<u64>, text: &mut Vec<u8>| {
        text.clear();
        for puzzle in minimal_puzzles(counter, seed, numbers.clone()) {
            puzzle.write_to(text);
            text.push(b'\n');
        }
    };
    pipeline.run(feed, || Counter::new(backend), work, |numbers, text| consume(numbers.end, text)).map(drop)
}
