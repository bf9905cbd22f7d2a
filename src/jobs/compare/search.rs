//! Looks for better orderings on one half of a sample, and checks them on the other.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use fastrand::Rng;

use super::agreement::{Rating, Table};
use super::timing::Ratio;
use crate::schema::{Estimate, Found, OrderingSearch};
use crate::solver::allowance::without_limit;
use crate::solver::{Engine, Ordering, Puzzle, Settings, Status, TechniqueSet};
use crate::tally::Classes;

/// The most puzzles to sample. Half of them are held back.
pub(super) const SEARCH_SAMPLE: usize = 1 << 16;
/// Time and sweeps are judged on this many puzzles, so that the budget allows many tries.
const QUICK: usize = 4096;
/// A change counts as faster only if it saves this share of the time in each of `TIMED_RUNS` runs. Less may be noise.
const LEAST_GAIN: f64 = 0.02;
const TIMED_RUNS: usize = 3;
const SHRINKING_BATCH: usize = 256;
const CONFIRMING_RUNS: usize = 8;
/// The sample is cut down until this many runs fit in the budget, since dozens of runs follow the search.
const RUNS_IN_BUDGET: u32 = 200;
/// But a run may always take this long, so that there is something to measure.
const SHORTEST_RUN: Duration = Duration::from_millis(10);

/// What an ordering does with some puzzles.
struct Trial {
    solved: Vec<bool>,
    /// Over solved and stuck puzzles.
    sweeps_per_puzzle: f64,
    used: Vec<TechniqueSet>,
    classes: Vec<Option<usize>>,
    seconds: f64,
}

impl Trial {
    fn correlation(&self, ratings: &[Option<Rating>]) -> Option<Estimate> {
        let mut table = Table::default();
        let both = self.classes.iter().zip(ratings).filter_map(|(class, rating)| class.zip(*rating));
        both.for_each(|(class, rating)| table.add(class, rating, || ()));
        table.correlation()
    }
}

/// Puzzles, and their ratings.
type Rated<'a> = (&'a [Puzzle], &'a [Option<Rating>]);

struct Searcher<'a> {
    settings: &'a Settings,
    rng: Rng,
    tried: u64,
}

/// Looks for the smallest subset, the fastest ordering, the one with the fewest sweeps and, with ratings, the best
/// predictor. Returns `None` if there are too few puzzles to hold any back.
///
/// The subset gets up to a third of `budget`. The other goals share what is left of three quarters, and the last
/// quarter is for checking the finds on the puzzles that were held back.
pub(super) fn search(
    settings: &Settings,
    mut sample: Vec<(Puzzle, Option<Rating>)>,
    budget: Duration,
) -> Option<OrderingSearch> {
    let mut searcher = Searcher { settings, rng: Rng::with_seed(1), tried: 0 };
    searcher.rng.shuffle(&mut sample);
    // A slow ordering has small batches, and needs a small sample too.
    sample.truncate(2 * settings.batch_limit());
    let (mut puzzles, ratings): (Vec<_>, Vec<_>) = sample.into_iter().unzip();
    puzzles.truncate(2 * searcher.affordable(&puzzles, (budget / RUNS_IN_BUDGET).max(SHORTEST_RUN)));
    let (held_back, seen) = puzzles.split_at(puzzles.len() / 2);
    let (held_ratings, seen_ratings) = ratings.split_at(puzzles.len() / 2);
    if held_back.is_empty() {
        return None;
    }
    let start = Instant::now();
    let is_rated = ratings.iter().any(Option::is_some);
    let (smallest, smallest_cut_short) = searcher.shrink(seen, start + budget / 3);
    let share = (budget * 3 / 4).saturating_sub(start.elapsed()) / (2 + u32::from(is_rated));
    let quick = &seen[..seen.len().min(QUICK)];
    let deadline = || Instant::now() + share;
    let fastest = searcher.climb(quick, deadline(), |searcher, [best, new], _| {
        let ratio = || searcher.run(new, quick, false).seconds / searcher.run(best, quick, false).seconds;
        (0..TIMED_RUNS).all(|_| ratio() < 1.0 - LEAST_GAIN)
    });
    let fewest_sweeps =
        searcher.climb(quick, deadline(), |_, _, [best, new]| new.sweeps_per_puzzle < best.sweeps_per_puzzle);
    let value = |correlation: Option<Estimate>| correlation.map(|it| it.value);
    let tracks_better = |_: &Searcher, _: [&Ordering; 2], [best, new]: [&Trial; 2]| {
        value(new.correlation(seen_ratings)) > value(best.correlation(seen_ratings))
    };
    let best_predictor = is_rated.then(|| searcher.climb(quick, deadline(), tracks_better));
    let base = searcher.run(&settings.ordering, held_back, true);
    let confirm = |ordering: &Ordering| searcher.confirm(ordering, (held_back, held_ratings), &base);
    // A gain that does not show again was noise or luck, and the ordering stays as it was.
    let if_better = |ordering: &Ordering, is_better: &dyn Fn(&Found) -> bool| {
        Some(confirm(ordering)).filter(is_better).unwrap_or_else(|| confirm(&settings.ordering))
    };
    let correlation = base.correlation(held_ratings);
    Some(OrderingSearch {
        searched_on: seen.len() as u64,
        confirmed_on: held_back.len() as u64,
        orderings_tried: searcher.tried,
        sweeps_per_puzzle: base.sweeps_per_puzzle,
        fastest: if_better(&fastest, &|found| found.time_ratio.is_some_and(|ratio| ratio.high < 1.0)),
        fewest_sweeps: if_better(&fewest_sweeps, &|found| found.sweeps_per_puzzle < base.sweeps_per_puzzle),
        smallest: confirm(&smallest),
        smallest_cut_short,
        correlation,
        best_predictor: best_predictor
            .map(|it| if_better(&it, &|found| value(found.correlation) > value(correlation))),
    })
}

impl Searcher<'_> {
    fn run(&self, ordering: &Ordering, puzzles: &[Puzzle], counts: bool) -> Trial {
        let mut engine =
            Engine::new(&Settings { ordering: ordering.clone(), counts, essential: false, ..*self.settings });
        let start = ThreadTime::now();
        without_limit(|| engine.classify(puzzles).map(drop));
        let outcomes = engine.outcomes();
        let seconds = start.elapsed().as_secs_f64();
        let runs = || (0..outcomes.len()).filter(|&slot| outcomes.get(slot).status.has_run());
        let sweeps: f64 = runs().flat_map(|slot| outcomes.sweeps(slot)).map(|&count| f64::from(count)).sum();
        Trial {
            solved: (0..outcomes.len()).map(|slot| outcomes.get(slot).status == Status::Solved).collect(),
            sweeps_per_puzzle: sweeps / runs().count().max(1) as f64,
            used: (0..outcomes.len()).map(|slot| outcomes.get(slot).used).collect(),
            classes: (0..outcomes.len()).map(|slot| Classes(ordering).of(outcomes, slot)).collect(),
            seconds,
        }
    }

    /// About how many of `puzzles` one run can take within `time`. It is never fewer than a useful minimum.
    fn affordable(&self, puzzles: &[Puzzle], time: Duration) -> usize {
        let fewest = self.settings.batch_limit().div_ceil(128);
        let mut count = fewest;
        while count < puzzles.len() {
            let seconds = self.run(&self.settings.ordering, &puzzles[..count], true).seconds;
            if seconds > time.as_secs_f64() {
                return ((count as f64 * time.as_secs_f64() / seconds) as usize).max(fewest);
            }
            count *= 2;
        }
        count
    }

    /// Hill climbing: moves a random technique to a random place, and keeps the move if the same puzzles are solved
    /// and `is_better` agrees. That is given the best ordering so far and the new one, in that order.
    fn climb(
        &mut self,
        puzzles: &[Puzzle],
        deadline: Instant,
        is_better: impl Fn(&Self, [&Ordering; 2], [&Trial; 2]) -> bool,
    ) -> Ordering {
        let mut best = self.settings.ordering.clone();
        let mut best_trial = self.run(&best, puzzles, true);
        let len = best.techniques().len();
        while len > 1 && Instant::now() < deadline {
            let mut techniques = best.techniques().to_vec();
            let from = self.rng.usize(..len);
            let moved = techniques.remove(from);
            techniques.insert((from + self.rng.usize(1..len)) % len, moved);
            let new = Ordering::from_techniques(techniques);
            let trial = self.run(&new, puzzles, true);
            self.tried += 1;
            if trial.solved == best_trial.solved && is_better(self, [&best, &new], [&best_trial, &trial]) {
                (best, best_trial) = (new, trial);
            }
        }
        best
    }

    /// A greedy search for the smallest subset: tries to drop each technique in turn, and drops it if the same
    /// puzzles are still solved. The first pass tries the least used first, which is quick, and later passes go in
    /// random order. Also returns whether the deadline cut the first pass short.
    fn shrink(&mut self, puzzles: &[Puzzle], deadline: Instant) -> (Ordering, bool) {
        let whole = &self.settings.ordering;
        let base = self.run(whole, puzzles, false);
        let solved =
            Vec::from_iter(puzzles.iter().zip(base.used).zip(base.solved).filter(|it| it.1).map(|it| it.0));
        // An ordering cannot be empty.
        let used = TechniqueSet(solved.iter().fold(0, |all, (_, used)| all | used.0).max(1));
        let mut best = used;
        let mut places = Vec::from_iter(used.iter());
        let mut is_cut_short = true;
        places.sort_by_cached_key(|&place| solved.iter().filter(|(_, used)| used.contains(place)).count());
        while Instant::now() < deadline && (is_cut_short || places.len() > 1) {
            let mut kept = used;
            let mut solved = solved.clone();
            for &place in &places {
                let fewer = TechniqueSet(kept.0 & !(1 << place));
                self.tried += 1;
                if fewer.0 != 0 && self.still_solves(fewer, &mut solved, deadline) {
                    kept = fewer;
                }
            }
            is_cut_short &= Instant::now() >= deadline;
            best = std::cmp::min_by_key(best, kept, |set| set.0.count_ones());
            self.rng.shuffle(&mut places);
        }
        (whole.only(best), is_cut_short)
    }

    /// Whether the `kept` techniques solve all of `solved`. Only puzzles that used another technique are run again,
    /// and their sets are updated. Past the deadline the answer is no.
    fn still_solves(
        &self,
        kept: TechniqueSet,
        solved: &mut [(&Puzzle, TechniqueSet)],
        deadline: Instant,
    ) -> bool {
        let ordering = self.settings.ordering.only(kept);
        let places = Vec::from_iter(kept.iter());
        let mut affected = Vec::from_iter(solved.iter_mut().filter(|(_, used)| used.0 & !kept.0 != 0));
        // The hardest puzzles go first, since they are the likeliest to fail.
        affected.sort_by_key(|(_, used)| std::cmp::Reverse(*used));
        affected.chunks_mut(SHRINKING_BATCH).all(|batch| {
            let puzzles = Vec::from_iter(batch.iter().map(|(puzzle, _)| (*puzzle).clone()));
            let trial = (Instant::now() < deadline).then(|| self.run(&ordering, &puzzles, false));
            let Some(trial) = trial.filter(|trial| !trial.solved.contains(&false)) else { return false };
            for ((_, used), now) in batch.iter_mut().zip(trial.used) {
                *used = TechniqueSet(now.iter().fold(0, |set, place| set | 1 << places[place]));
            }
            true
        })
    }

    fn confirm(&self, ordering: &Ordering, (puzzles, ratings): Rated, base: &Trial) -> Found {
        let trial = self.run(ordering, puzzles, true);
        let count =
            |pair| base.solved.iter().zip(&trial.solved).filter(|&(&a, &b)| (a, b) == pair).count() as u64;
        let seconds = |ordering| self.run(ordering, &puzzles[..puzzles.len().min(2 * QUICK)], false).seconds;
        let mut ratio = Ratio::default();
        for run in (0..CONFIRMING_RUNS).filter(|_| *ordering != self.settings.ordering) {
            // Each goes first as often as the other.
            let mut pair = [&self.settings.ordering, ordering];
            pair.rotate_left(run % 2);
            let mut times = pair.map(seconds);
            times.rotate_left(run % 2);
            ratio.add(times[0], times[1]);
        }
        Found {
            ordering: ordering.techniques().iter().map(|it| it.name().to_owned()).collect(),
            lost: count((true, false)),
            gained: count((false, true)),
            sweeps_per_puzzle: trial.sweeps_per_puzzle,
            time_ratio: ratio.estimate(),
            correlation: trial.correlation(ratings),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_buys_the_smallest_sample_and_no_try() {
        let settings = Settings { ordering: "human,trial-1,trial-2".parse().unwrap(), ..Settings::default() };
        let puzzles = Vec::from_iter((0..40).map(Puzzle::random_minimal));
        let fewest = settings.batch_limit().div_ceil(128);
        let searcher = Searcher { settings: &settings, rng: Rng::with_seed(1), tried: 0 };
        assert_eq!(searcher.affordable(&puzzles, Duration::ZERO), fewest);
        assert!(fewest < 10 && searcher.affordable(&puzzles, Duration::MAX) >= puzzles.len());
        assert_eq!(
            {
                let found =
                    search(&settings, puzzles.into_iter().map(|it| (it, None)).collect(), Duration::ZERO)
                        .unwrap();
                (found.orderings_tried, found.smallest_cut_short)
            },
            (0, true)
        );
    }
}
