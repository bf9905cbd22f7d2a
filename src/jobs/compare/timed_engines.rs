//! Runs several engines on the same puzzles and times each fairly.

use std::time::Duration;

use super::timing::ThreadTime;
use crate::error::Error;
use crate::input::{Batch, Fill, OpenList, ReadTask};
use crate::pipeline::Feed;
use crate::solver::allowance::Stopped;
use crate::solver::{Engine, Outcomes, Puzzle, Settings};

/// Before any timing, new engines run on one in this many of the puzzles, to warm the caches.
const WARM_UP_SHARE: usize = 16;
/// So many batches at the start run in several rounds, so that a short list gets enough timings for an interval.
const REPEATED_BATCHES: usize = 3;
const REPEATS: usize = 6;
const REPEATED_FOR: Duration = Duration::from_millis(250);
const FIRST_BATCH: usize = 4096;
/// A batch grows to at most the records before it divided by this.
const GROWTH_SHARE: usize = 2;

pub(super) struct TimedEngines {
    engines: Vec<Engine>,
    is_warm: bool,
}

pub(super) struct Timed<'a> {
    /// One for each engine.
    pub outcomes: Vec<&'a Outcomes>,
    /// For each round, the CPU time of each engine.
    pub microseconds: Vec<Vec<f64>>,
}

impl TimedEngines {
    pub(super) fn new(settings: &[Settings]) -> Self {
        Self { engines: settings.iter().map(Engine::new).collect(), is_warm: false }
    }

    /// Runs every engine on the puzzles. The one that goes first meets cold caches, so that role rotates with `turn`.
    pub(super) fn run(&mut self, puzzles: &[Puzzle], turn: usize) -> Result<Timed<'_>, Stopped> {
        if !self.is_warm && puzzles.len() >= WARM_UP_SHARE {
            for engine in &mut self.engines {
                engine.classify(&puzzles[..puzzles.len() / WARM_UP_SHARE])?;
            }
            self.is_warm = true;
        }
        let count = self.engines.len();
        let start = ThreadTime::now();
        let mut rounds = Vec::new();
        while rounds.is_empty()
            || turn < REPEATED_BATCHES
                && puzzles.len() >= WARM_UP_SHARE
                && rounds.len() < REPEATS
                && start.elapsed() < REPEATED_FOR
        {
            let mut times = vec![0.0; count];
            for place in (0..count).map(|place| (place + turn + rounds.len()) % count) {
                let start = ThreadTime::now();
                self.engines[place].classify(puzzles)?;
                times[place] = start.elapsed().as_secs_f64() * 1e6;
            }
            rounds.push(times);
        }
        Ok(Timed { outcomes: self.engines.iter().map(Engine::outcomes).collect(), microseconds: rounds })
    }
}

/// Batches that start small, so that a short list gives enough timings, and grow to the reader's limit.
pub(super) struct GrowingBatches<'a> {
    reader: OpenList<'a>,
    largest: usize,
    records: usize,
}

impl<'a> GrowingBatches<'a> {
    pub(super) fn new(mut reader: OpenList<'a>) -> Self {
        Self { largest: *reader.batch_limit_mut(), reader, records: 0 }
    }

    fn grow(&mut self) -> usize {
        let limit = (self.records / GROWTH_SHARE).max(FIRST_BATCH).min(self.largest);
        *self.reader.batch_limit_mut() = limit;
        limit
    }
}

impl Feed for GrowingBatches<'_> {
    type Batch = Batch;

    fn of_list(batch: &mut Batch) -> Option<&mut Batch> {
        Some(batch)
    }

    fn read_task(&mut self) -> Option<ReadTask> {
        let limit = self.grow();
        let read_task = self.reader.read_task()?;
        self.records = self.records.saturating_add(limit);
        Some(read_task)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        self.grow();
        let fill = self.reader.read(batch)?;
        if matches!(fill, Fill::Ready) {
            self.records = self.records.saturating_add(batch.records());
        }
        Ok(fill)
    }
}
