//! Looks for better orderings on one half of a sample, and checks them on the other.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::timing::Ratio;
use crate::schema::{Found, OrderingSearch};
use crate::solver::{Engine, Ordering, Puzzle, Settings, Status, TechniqueSet};

/// The most puzzles to sample. Half of them are held back.
pub(crate) const SEARCH_SAMPLE: usize = 1 << 16;
/// Time and sweeps are judged on this many, so that the budget allows many tries.
const QUICK: usize = 4096;
/// A change must save this share of the time in every one of so many runs, or it may be noise.
const LEAST_GAIN: f64 = 0.02;
const TIMED_RUNS: usize = 3;
const CONFIRMING_RUNS: usize = 8;
/// A run over half of the sample may take so small a part of the budget, since dozens follow the search.
const RUNS_IN_BUDGET: u32 = 200;
/// Or so long, to leave something to measure.
const SHORTEST_RUN: Duration = Duration::from_millis(10);

/// What an ordering does with some puzzles.
struct Trial {
    solved: Vec<bool>,
    /// Over solved and stuck puzzles.
    sweeps_per_puzzle: f64,
    used: TechniqueSet,
    seconds: f64,
}

struct Searcher<'a> {
    settings: &'a Settings,
    rng: Rng,
    tried: u64,
}

/// Spends a quarter of `budget` on each goal, and leaves the last for checking. `None` if there are too few puzzles to hold any back.
pub(crate) fn search(
    settings: &Settings,
    mut puzzles: Vec<Puzzle>,
    budget: Duration,
) -> Option<OrderingSearch> {
    let mut searcher = Searcher { settings, rng: Rng::with_seed(1), tried: 0 };
    searcher.rng.shuffle(&mut puzzles);
    // Dear orderings have small batches, and need small samples too.
    puzzles.truncate(2 * settings.batch_limit());
    puzzles.truncate(2 * searcher.affordable(&puzzles, (budget / RUNS_IN_BUDGET).max(SHORTEST_RUN)));
    let (held_back, seen) = puzzles.split_at(puzzles.len() / 2);
    if held_back.is_empty() {
        return None;
    }
    let (quick, deadline) = (&seen[..seen.len().min(QUICK)], || Instant::now() + budget / 4);
    let fastest = searcher.climb(quick, deadline(), |searcher, [best, new], _| {
        let ratio = || searcher.run(new, quick, false).seconds / searcher.run(best, quick, false).seconds;
        (0..TIMED_RUNS).all(|_| ratio() < 1.0 - LEAST_GAIN)
    });
    let fewest_sweeps =
        searcher.climb(quick, deadline(), |_, _, [best, new]| new.sweeps_per_puzzle < best.sweeps_per_puzzle);
    let smallest = searcher.shrink(seen, deadline());
    let base = searcher.run(&settings.ordering, held_back, true);
    let confirm = |ordering| searcher.confirm(ordering, held_back, &base);
    // A gain that does not show again was noise or luck, and the ordering stays as it was.
    let if_better = |ordering, is_better: &dyn Fn(&Found) -> bool| {
        Some(confirm(ordering)).filter(is_better).unwrap_or_else(|| confirm(&settings.ordering))
    };
    let fastest = if_better(&fastest, &|found| found.time_ratio.is_some_and(|ratio| ratio.high < 1.0));
    let fewest_sweeps = if_better(&fewest_sweeps, &|found| found.sweeps_per_puzzle < base.sweeps_per_puzzle);
    let smallest = confirm(&smallest);
    Some(OrderingSearch {
        searched_on: seen.len() as u64,
        confirmed_on: held_back.len() as u64,
        orderings_tried: searcher.tried,
        sweeps_per_puzzle: base.sweeps_per_puzzle,
        fastest,
        fewest_sweeps,
        smallest,
    })
}

impl Searcher<'_> {
    fn run(&self, ordering: &Ordering, puzzles: &[Puzzle], counts: bool) -> Trial {
        let mut engine =
            Engine::new(&Settings { ordering: ordering.clone(), counts, essential: false, ..*self.settings });
        let start = Instant::now();
        let outcomes = engine.classify(puzzles);
        let seconds = start.elapsed().as_secs_f64();
        let runs = || (0..outcomes.len()).filter(|&slot| outcomes.get(slot).status.has_run());
        let sweeps: f64 = runs().flat_map(|slot| outcomes.sweeps(slot)).map(|&count| f64::from(count)).sum();
        Trial {
            solved: (0..outcomes.len()).map(|slot| outcomes.get(slot).status == Status::Solved).collect(),
            sweeps_per_puzzle: sweeps / runs().count().max(1) as f64,
            used: TechniqueSet(runs().fold(0, |used, slot| used | outcomes.get(slot).used.0)),
            seconds,
        }
    }

    /// About how many of `puzzles` a run can take within `time`, or else the fewest that tell anything.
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

    /// Moves one technique at a time, and keeps each move that solves the same puzzles and `is_better`. That
    /// gets the best so far and the new one.
    fn climb(
        &mut self,
        puzzles: &[Puzzle],
        deadline: Instant,
        is_better: impl Fn(&Self, [&Ordering; 2], [&Trial; 2]) -> bool,
    ) -> Ordering {
        let mut best = self.settings.ordering.clone();
        let (mut best_trial, len) = (self.run(&best, puzzles, true), best.techniques().len());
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

    /// Leaves techniques out while the same puzzles are solved: those that never fire at once, then the others
    /// one by one. The first pass goes in order, since later techniques tend to include earlier ones. Further
    /// passes go at random.
    fn shrink(&mut self, puzzles: &[Puzzle], deadline: Instant) -> Ordering {
        let whole = &self.settings.ordering;
        let base = self.run(whole, puzzles, false);
        let solved: Vec<_> =
            puzzles.iter().zip(base.solved).filter(|it| it.1).map(|it| it.0.clone()).collect();
        let subset = |set: TechniqueSet| {
            Ordering::from_techniques(set.iter().map(|place| whole.techniques()[place].clone()))
        };
        // An ordering cannot be empty.
        let used = TechniqueSet(self.run(whole, &solved, false).used.0.max(1));
        let (mut best, mut places) = (used, Vec::from_iter(used.iter()));
        while places.len() > 1 && Instant::now() < deadline {
            let mut kept = used;
            for &place in places.iter().take_while(|_| Instant::now() < deadline) {
                let fewer = TechniqueSet(kept.0 & !(1 << place));
                self.tried += 1;
                // Most losses show on the first few puzzles.
                let solves = |puzzles| !self.run(&subset(fewer), puzzles, false).solved.contains(&false);
                if fewer.0 != 0 && solved.chunks(QUICK).all(solves) {
                    kept = fewer;
                }
            }
            best = std::cmp::min_by_key(best, kept, |set| set.0.count_ones());
            self.rng.shuffle(&mut places);
        }
        subset(best)
    }

    fn confirm(&self, ordering: &Ordering, puzzles: &[Puzzle], base: &Trial) -> Found {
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_buys_the_smallest_sample_and_no_try() {
        let settings = Settings { ordering: "human,trial-1,trial-2".parse().unwrap(), ..Settings::default() };
        let (puzzles, fewest) =
            (Vec::from_iter((0..40).map(Puzzle::random_minimal)), settings.batch_limit().div_ceil(128));
        let searcher = Searcher { settings: &settings, rng: Rng::with_seed(1), tried: 0 };
        assert_eq!(searcher.affordable(&puzzles, Duration::ZERO), fewest);
        assert!(fewest < 10 && searcher.affordable(&puzzles, Duration::MAX) >= puzzles.len());
        assert_eq!(search(&settings, puzzles, Duration::ZERO).unwrap().orderings_tried, 0);
    }
}
