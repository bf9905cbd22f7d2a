//! Runs orderings within the time that there is.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use crate::error::Error;
use crate::jobs::compare::agreement::{Rating, Table};
use crate::jobs::compare::plan::Compared;
use crate::jobs::compare::timing::ThreadTime;
use crate::pipeline::Pipeline;
use crate::schema::Estimate;
use crate::solver::allowance::{Allowance, Stopped};
use crate::solver::{Engine, Puzzle, Settings, Status, TechniqueSet};
use crate::tally::Classes;

/// A piece is at most this many times all before it.
const GROWTH: usize = 3;
const LARGEST_PIECE: usize = 4096;

/// An ordering, as places in the one that the search started from.
pub(super) type Places = Vec<usize>;

/// What an ordering does with some puzzles.
#[derive(Default)]
pub(super) struct Trial {
    pub solved: Vec<bool>,
    pub used: Vec<TechniqueSet>,
    classes: Vec<Option<usize>>,
    /// The solved and stuck puzzles, and their sweeps.
    runs: u64,
    sweeps: u64,
}

impl Trial {
    pub(super) fn sweeps_per_puzzle(&self) -> f64 {
        self.sweeps as f64 / self.runs.max(1) as f64
    }

    pub(super) fn correlation(&self, ratings: &[Option<Rating>]) -> Option<Estimate> {
        let mut table = Table::default();
        let both = self.classes.iter().zip(ratings).filter_map(|(class, rating)| class.zip(*rating));
        both.for_each(|(class, rating)| table.add(class, rating, || ()));
        table.correlation()
    }

    pub(super) fn append(&mut self, later: Self) {
        self.solved.extend(later.solved);
        self.used.extend(later.used);
        self.classes.extend(later.classes);
        self.runs += later.runs;
        self.sweeps += later.sweeps;
    }
}

/// An ordering that is ready to run.
pub(super) struct Candidate {
    pub compared: Compared,
    engine: Engine,
}

impl Candidate {
    pub(super) fn run(&mut self, puzzles: &[Puzzle]) -> Result<Trial, Stopped> {
        let outcomes = self.engine.classify(puzzles)?;
        let slots = || 0..outcomes.len();
        let runs = || slots().filter(|&slot| outcomes.get(slot).status.has_run());
        Ok(Trial {
            solved: slots().map(|slot| outcomes.get(slot).status == Status::Solved).collect(),
            used: slots().map(|slot| outcomes.get(slot).used).collect(),
            classes: slots()
                .map(|slot| Classes(&self.compared.settings.ordering).of(outcomes, slot))
                .collect(),
            runs: runs().count() as u64,
            sweeps: runs().flat_map(|slot| outcomes.sweeps(slot)).map(|&count| u64::from(count)).sum(),
        })
    }

    /// The CPU seconds of a run.
    pub(super) fn time(&mut self, puzzles: &[Puzzle]) -> Result<f64, Stopped> {
        let start = ThreadTime::now();
        for batch in puzzles.chunks(self.compared.settings.batch_limit()) {
            self.engine.classify(batch)?;
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

/// How many more puzzles there is time for, at the pace of those that are `done` since `start`.
pub(super) fn affordable(done: usize, start: Instant, deadline: Instant) -> usize {
    let left = deadline.saturating_duration_since(Instant::now());
    (done as f64 * left.div_duration_f64(start.elapsed())) as usize
}

pub(super) struct Searcher<'a> {
    pub pipeline: &'a Pipeline,
    pub given: &'a Compared,
    pub rng: Rng,
    pub tried: u64,
}

impl Searcher<'_> {
    pub(super) fn unchanged(&self) -> Places {
        (0..self.given.settings.ordering.techniques().len()).collect()
    }

    /// Without `counts` of sweeps, it runs as `classify` does by default.
    pub(super) fn candidate(&self, places: &Places, counts: bool) -> Candidate {
        let compared = self.given.rearranged(places.iter().copied());
        let engine = Engine::new(&Settings { counts, essential: false, ..compared.settings.clone() });
        Candidate { compared, engine }
    }

    /// The result of `work`, unless the deadline has passed, or one search in it goes on beyond that.
    pub(super) fn before<T>(
        &self,
        deadline: Instant,
        work: impl FnOnce() -> Result<T, Stopped>,
    ) -> Result<Option<T>, Error> {
        self.pipeline.check_cancelled()?;
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
        match Allowance::ForEachSearch(left).run(work) {
            Err(Stopped::OutOfTime) => Ok(None),
            end => Ok(Some(end?)),
        }
    }

    /// Gives `work` growing pieces of `0..count`, each as large as is expected to end by the deadline. Returns how far
    /// that got. If it `is_needed`, the first piece is done however long it takes.
    pub(super) fn in_pieces(
        &self,
        count: usize,
        deadline: Instant,
        is_needed: bool,
        mut work: impl FnMut(Range<usize>) -> Result<(), Stopped>,
    ) -> Result<usize, Error> {
        let largest = self.given.settings.batch_limit().min(LARGEST_PIECE);
        let start = Instant::now();
        let mut done = 0;
        let mut piece = largest.div_ceil(256);
        while done < count && piece > 0 {
            let range = done..count.min(done + piece);
            if done == 0 && is_needed {
                Allowance::Unlimited.run(|| work(range.clone()))?;
            } else if self.before(deadline, || work(range.clone()))?.is_none() {
                break;
            }
            done = range.end;
            piece = affordable(done, start, deadline).min(GROWTH * done).min(largest);
        }
        Ok(done)
    }

    /// The given ordering on as many of the puzzles as it can take in about this time.
    pub(super) fn run_for(&self, puzzles: &[Puzzle], time: Duration) -> Result<Trial, Error> {
        self.run_until(&self.unchanged(), puzzles, Instant::now() + time, true)
    }

    /// An ordering on all of the puzzles, unless it is too slow for the deadline.
    pub(super) fn run(
        &self,
        places: &Places,
        puzzles: &[Puzzle],
        deadline: Instant,
    ) -> Result<Option<Trial>, Error> {
        Ok(Some(self.run_until(places, puzzles, deadline, false)?)
            .filter(|trial| trial.solved.len() == puzzles.len()))
    }

    fn run_until(
        &self,
        places: &Places,
        puzzles: &[Puzzle],
        deadline: Instant,
        is_needed: bool,
    ) -> Result<Trial, Error> {
        let mut candidate = self.candidate(places, true);
        let mut trial = Trial::default();
        self.in_pieces(puzzles.len(), deadline, is_needed, |range| {
            candidate.run(&puzzles[range]).map(|it| trial.append(it))
        })?;
        Ok(trial)
    }
}
