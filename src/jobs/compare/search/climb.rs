//! Hill climbing: moves one technique at a time, and keeps the move if the same puzzles are solved and it is a gain.

use web_time::Instant;

use super::runs::{Places, Searcher, Trial};
use crate::error::Error;
use crate::solver::Puzzle;

/// A change counts as faster only if it saves this share of the time in each of `TIMED_RUNS` runs. Less may be noise.
const LEAST_GAIN: f64 = 0.02;
const TIMED_RUNS: usize = 3;
/// A try that would take more than one part in this many of a goal's time is given up.
const FEWEST_TRIES: u32 = 8;

impl Searcher<'_> {
    /// Tries the orderings `first`, then each of the user's rules in every place, and then random moves. `accepts` gets
    /// the best ordering so far, the new one, and the deadline for that try.
    pub(super) fn climb(
        &mut self,
        mut first: Option<Places>,
        deadline: Instant,
        mut accepts: impl FnMut(&Self, [&Places; 2], Instant) -> Result<bool, Error>,
    ) -> Result<Places, Error> {
        let longest_try = deadline.saturating_duration_since(Instant::now()) / FEWEST_TRIES;
        let mut best = self.unchanged();
        let len = best.len();
        let rules = self.given.settings.ordering.places(|technique| technique.is_rule());
        // A rule is slowest in the first places, so those come last.
        let mut planned = rules.iter().flat_map(|rule| (0..len).rev().map(move |to| (rule, to)));
        while len > 1 && Instant::now() < deadline {
            let new = first.take().unwrap_or_else(|| {
                let (moved, to) =
                    planned.next().unwrap_or_else(|| (self.rng.usize(..len), self.rng.usize(..len)));
                let mut new = Vec::from_iter(best.iter().copied().filter(|&place| place != moved));
                new.insert(to, moved);
                new
            });
            if new != best {
                self.tried += 1;
                if accepts(self, [&best, &new], deadline.min(Instant::now() + longest_try))? {
                    best = new;
                }
            }
        }
        Ok(best)
    }

    /// The ordering with the lowest score.
    pub(super) fn lowest(
        &mut self,
        puzzles: &[Puzzle],
        deadline: Instant,
        score: impl Fn(&Trial) -> f64,
    ) -> Result<Places, Error> {
        let Some(base) = self.run(&self.unchanged(), puzzles, deadline)? else { return Ok(self.unchanged()) };
        let mut least = score(&base);
        self.climb(None, deadline, |searcher, [_, new], deadline| {
            let trial = searcher.run(new, puzzles, deadline)?.filter(|trial| trial.solved == base.solved);
            let lower = trial.map(|trial| score(&trial)).filter(|&score| score < least);
            least = lower.unwrap_or(least);
            Ok(lower.is_some())
        })
    }

    pub(super) fn fastest(&mut self, puzzles: &[Puzzle], deadline: Instant) -> Result<Places, Error> {
        let Some(base) = self.run(&self.unchanged(), puzzles, deadline)? else { return Ok(self.unchanged()) };
        self.climb(None, deadline, |searcher, orderings, end_of_try| {
            if searcher
                .run(orderings[1], puzzles, end_of_try)?
                .is_none_or(|trial| trial.solved != base.solved)
            {
                return Ok(false);
            }
            let [mut best, mut new] = orderings.map(|places| searcher.candidate(places, false));
            for _ in 0..TIMED_RUNS {
                let ratio = searcher.before(deadline, || Ok(new.time(puzzles)? / best.time(puzzles)?))?;
                if !ratio.is_some_and(|ratio| ratio < 1.0 - LEAST_GAIN) {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
