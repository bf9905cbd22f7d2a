//! Looks for better orderings on one half of a sample, and checks them on the other.
//!
//! All limits are on the wall clock, and no piece of work starts that is not expected to end in time. So the search keeps
//! to its budget on a busy machine, and with orderings that are a thousand times slower than the first.

mod cheapen;
mod climb;
mod confirm;
mod runs;
mod shrink;

use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::agreement::Rating;
use super::plan::Plan;
use crate::error::Error;
use crate::pipeline::Pipeline;
use crate::schema::{Estimate, Found, OrderingSearch};
use crate::solver::Puzzle;
use runs::{Places, Searcher};

/// The most puzzles to sample. Half of them are held back.
pub(super) const SEARCH_SAMPLE: usize = 1 << 16;
/// Time and sweeps are judged on this many puzzles, so that the budget allows many tries.
const QUICK: usize = 4096;
/// The search sees only as many puzzles as allow this many runs in the budget.
const RUNS_IN_BUDGET: u32 = 200;
/// But a run may always take this long, so that there is something to measure.
const SHORTEST_RUN: Duration = Duration::from_millis(10);

/// Looks for the smallest subset, the fastest ordering, the one with the fewest sweeps, with weights that of least cost,
/// and with ratings the best predictor. Returns `None` if there are too few puzzles to hold any back.
///
/// The subset gets up to a fifth of `budget`. The other goals share what is left of three quarters, and the last
/// quarter is for checking the finds on the puzzles that were held back.
pub(super) fn search(
    pipeline: &Pipeline,
    plan: &Plan,
    mut sample: Vec<(Puzzle, Option<Rating>)>,
    budget: Duration,
) -> Result<Option<OrderingSearch>, Error> {
    let start = Instant::now();
    let given = &plan.compared[0];
    let mut searcher = Searcher { pipeline, given, rng: Rng::with_seed(1), tried: 0 };
    searcher.rng.shuffle(&mut sample);
    let (puzzles, ratings): (Vec<_>, Vec<_>) = sample.into_iter().unzip();
    let (held_back, seen) = puzzles.split_at(puzzles.len() / 2);
    let (held_ratings, seen_ratings) = ratings.split_at(puzzles.len() / 2);
    if held_back.is_empty() {
        return Ok(None);
    }
    let base = searcher.run_for(seen, (budget / RUNS_IN_BUDGET).max(SHORTEST_RUN))?;
    let seen = &seen[..base.solved.len()];
    let quick = &seen[..seen.len().min(QUICK)];
    let (smallest, smallest_cut_short) = searcher.shrink(seen, &base, start + budget / 5)?;

    let is_rated = ratings.iter().any(Option::is_some);
    let is_weighted = !given.weights.is_empty();
    // The cost gets two shares, since moves are slow to count.
    let mut shares_left = 2 + u32::from(is_rated) + 2 * u32::from(is_weighted);
    let mut deadline = |shares: u32| {
        let left = (budget * 3 / 4).saturating_sub(start.elapsed());
        shares_left -= shares;
        Instant::now() + left * shares / (shares_left + shares)
    };
    let fastest = searcher.fastest(quick, deadline(1))?;
    let fewest_sweeps = searcher.lowest(quick, deadline(1), |trial| trial.sweeps_per_puzzle())?;
    let unlikeness = |trial: &runs::Trial| trial.correlation(seen_ratings).map_or(f64::MAX, |it| -it.value);
    let best_predictor = is_rated.then(|| searcher.lowest(quick, deadline(1), unlikeness)).transpose()?;
    let least_cost = is_weighted.then(|| searcher.cheapen(quick, deadline(2))).transpose()?;

    let unchanged = searcher.unchanged();
    let mut orderings: Vec<&Places> = vec![&unchanged];
    for places in [&smallest, &fastest, &fewest_sweeps].into_iter().chain(&best_predictor).chain(&least_cost)
    {
        if !orderings.contains(&places) {
            orderings.push(places);
        }
    }
    let (confirmed_on, all) =
        searcher.confirm(&orderings, (held_back, held_ratings), plan.scale.is_some(), start + budget)?;
    let base = &all[0];
    let found = |places: &Places| &all[orderings.iter().position(|it| *it == places).unwrap_or(0)];
    // A gain that does not show again was noise or luck, and the ordering stays as it was.
    let if_better = |places: &Places, is_better: &dyn Fn(&Found) -> bool| {
        Some(found(places)).filter(|it| is_better(it)).unwrap_or(base).clone()
    };
    let value = |correlation: Option<Estimate>| correlation.map(|it| it.value);
    Ok(Some(OrderingSearch {
        searched_on: seen.len() as u64,
        confirmed_on: confirmed_on as u64,
        orderings_tried: searcher.tried,
        sweeps_per_puzzle: base.sweeps_per_puzzle,
        fastest: if_better(&fastest, &|it| it.time_ratio.is_some_and(|ratio| ratio.high < 1.0)),
        fewest_sweeps: if_better(&fewest_sweeps, &|it| it.sweeps_per_puzzle < base.sweeps_per_puzzle),
        smallest: found(&smallest).clone(),
        smallest_cut_short,
        correlation: base.correlation,
        best_predictor: best_predictor
            .as_ref()
            .map(|it| if_better(it, &|it| value(it.correlation) > value(base.correlation))),
        moves_per_puzzle: base.moves_per_puzzle,
        cost_per_puzzle: base.cost_per_puzzle,
        least_cost: least_cost
            .as_ref()
            .map(|it| if_better(it, &|it| it.cost_per_puzzle < base.cost_per_puzzle)),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::compare::plan::Compared;
    use crate::solver::Settings;

    #[test]
    fn a_spent_budget_buys_the_smallest_check_and_no_try() {
        let settings = Settings { ordering: "human,trial-1,trial-2".parse().unwrap(), ..Settings::default() };
        let compared = vec![Compared { name: String::new(), settings, weights: Vec::new() }];
        let plan = Plan { compared, omissions: None, scale: None, rating: None };
        let sample = (0..400).map(|seed| (Puzzle::random_minimal(seed), None)).collect();
        let found = search(&Pipeline::new(Some(1)).unwrap(), &plan, sample, Duration::ZERO).unwrap().unwrap();
        assert_eq!((found.orderings_tried, found.smallest_cut_short), (0, true));
        assert!((1..10).contains(&found.confirmed_on), "{}", found.confirmed_on);
    }
}
