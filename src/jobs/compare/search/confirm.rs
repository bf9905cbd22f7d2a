//! Measures the orderings that were found, all on the same puzzles that the search did not see.

use web_time::Instant;

use super::runs::{Candidate, Places, Searcher, Trial, affordable};
use crate::error::Error;
use crate::jobs::compare::agreement::Rating;
use crate::jobs::compare::costs::{Means, SolvedForm};
use crate::jobs::compare::timing::Ratio;
use crate::schema::Found;
use crate::solver::allowance::Stopped;
use crate::solver::{Counter, Puzzle};

const TIMED_ROUNDS: usize = 8;
const MOST_TIMED: usize = 8192;

impl Searcher<'_> {
    /// The first ordering must be the given one. Returns how many puzzles there was time for, and each one's figures.
    pub(super) fn confirm(
        &self,
        orderings: &[&Places],
        (puzzles, ratings): (&[Puzzle], &[Option<Rating>]),
        counts_moves: bool,
        deadline: Instant,
    ) -> Result<(usize, Vec<Found>), Error> {
        let start = Instant::now();
        let halfway = start + deadline.saturating_duration_since(start) / 2;
        let mut candidates = Vec::from_iter(orderings.iter().map(|places| self.candidate(places, true)));
        let mut trials = Vec::from_iter(orderings.iter().map(|_| Trial::default()));
        let mut means = vec![Means::default(); orderings.len()];
        let mut counter = Counter::new(self.given.settings.backend);
        let done = self.in_pieces(puzzles.len(), halfway, true, |range| {
            let piece = &puzzles[range];
            let more = candidates.iter_mut().map(|it| it.run(piece)).collect::<Result<Vec<_>, _>>()?;
            if counts_moves {
                means = with_moves(means.clone(), &candidates, &SolvedForm::of(&mut counter, piece)?)?;
            }
            trials.iter_mut().zip(more).for_each(|(trial, more)| trial.append(more));
            Ok(())
        })?;

        let timed = affordable(done, start, deadline) / TIMED_ROUNDS;
        let ratios =
            self.time_ratios(orderings, &puzzles[..timed.clamp(1, done.min(MOST_TIMED))], deadline)?;
        let found = |(place, trial): (usize, &Trial)| {
            let count = |pair| {
                trials[0].solved.iter().zip(&trial.solved).filter(|&(&a, &b)| (a, b) == pair).count() as u64
            };
            Found {
                ordering: candidates[place]
                    .compared
                    .settings
                    .ordering
                    .techniques()
                    .iter()
                    .map(ToString::to_string)
                    .collect(),
                lost: count((true, false)),
                gained: count((false, true)),
                sweeps_per_puzzle: trial.sweeps_per_puzzle(),
                moves_per_puzzle: means[place].moves.mean(),
                cost_per_puzzle: means[place].cost.mean(),
                time_ratio: ratios[place].estimate().filter(|_| place > 0),
                correlation: trial.correlation(ratings),
            }
        };
        Ok((done, trials.iter().enumerate().map(found).collect()))
    }

    /// Each ordering's time against that of the first. They take turns at going first.
    fn time_ratios(
        &self,
        orderings: &[&Places],
        puzzles: &[Puzzle],
        deadline: Instant,
    ) -> Result<Vec<Ratio>, Error> {
        let count = orderings.len();
        let mut candidates = Vec::from_iter(orderings.iter().map(|places| self.candidate(places, false)));
        let mut ratios = vec![Ratio::default(); count];
        for round in 0..TIMED_ROUNDS {
            let mut times = vec![0.0; count];
            for place in (0..count).map(|place| (place + round) % count) {
                let Some(time) = self.before(deadline, || candidates[place].time(puzzles))? else {
                    return Ok(ratios);
                };
                times[place] = time;
            }
            ratios.iter_mut().zip(&times).for_each(|(ratio, &time)| ratio.add(times[0], time));
        }
        Ok(ratios)
    }
}

/// Adds the puzzles that the moves of all candidates solve.
fn with_moves(
    mut means: Vec<Means>,
    candidates: &[Candidate],
    forms: &[Option<SolvedForm>],
) -> Result<Vec<Means>, Stopped> {
    for form in forms.iter().flatten() {
        let all = candidates.iter().map(|it| Ok(it.compared.totals(&form.moves(&it.compared)?)));
        if let Some(all) = all.collect::<Result<Option<Vec<_>>, Stopped>>()? {
            means.iter_mut().zip(all).for_each(|(means, totals)| means.add(totals));
        }
    }
    Ok(means)
}
