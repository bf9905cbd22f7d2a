//! A search on one position that stays quick on grids built to mislead.
//!
//! A sparse grid can hide a small contradiction under a huge tree of choices that have nothing to do with it.
//! So the search counts how often each need went unmet, branches where that count is high and the choices are
//! few, and now and then starts again from the top, where those needs then come first.

use super::Count;
use super::cover::{Cover, Forced, NEEDS, Unmet};
use crate::solver::grid::Position;

/// Dead ends before the first restart. Each restart allows half as many again, so the search is complete.
const FIRST_PATIENCE: u64 = 100;

/// Counts the solutions of `position`, up to two.
pub(crate) fn count(position: &Position) -> Count {
    if position.has_contradiction() {
        return Count::None;
    }
    let mut forced = Forced::with_capacity(NEEDS);
    let Ok(mut root) = Cover::new(position, &mut forced) else { return Count::None };
    let mut search = Search { forced, weights: [1.0; NEEDS], patience: 0, solution: None };
    let mut patience = FIRST_PATIENCE;
    loop {
        search.patience = patience;
        match search.explore(&mut root) {
            Ok(()) => return search.solution.map_or(Count::None, Count::One),
            Err(Stop::SecondSolution) => return Count::Several,
            Err(Stop::Restart) => patience += patience / 2,
        }
    }
}

enum Stop {
    SecondSolution,
    Restart,
}

struct Search {
    forced: Forced,
    /// One more than the number of times that each need went unmet.
    weights: [f32; NEEDS],
    /// Dead ends left until the next restart.
    patience: u64,
    solution: Option<Position>,
}

impl Search {
    /// Visits every solution of `cover`. Finished branches are struck from it, so a restart skips them.
    fn explore(&mut self, cover: &mut Cover) -> Result<(), Stop> {
        while let Some(need) = self.most_urgent(cover) {
            if self.patience == 0 {
                return Err(Stop::Restart);
            }
            let (choice, mut branch) = (cover.first_choice(need), cover.clone());
            match branch.take(choice, &mut self.forced) {
                Ok(()) => self.explore(&mut branch)?,
                Err(unmet) => self.blame(unmet),
            }
            if let Err(unmet) = cover.reject(choice, &mut self.forced) {
                self.blame(unmet);
                return Ok(());
            }
        }
        // A restart may lead to the same solution again.
        let solution = cover.solution();
        if *self.solution.get_or_insert(solution) == solution { Ok(()) } else { Err(Stop::SecondSolution) }
    }

    fn most_urgent(&self, cover: &Cover) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for (need, choices) in cover.undecided() {
            let urgency = self.weights[need] / (choices * choices) as f32;
            if urgency > highest {
                (best, highest) = (Some(need), urgency);
            }
        }
        best
    }

    fn blame(&mut self, Unmet(need): Unmet) {
        self.weights[need] += 1.0;
        self.patience = self.patience.saturating_sub(1);
    }
}
