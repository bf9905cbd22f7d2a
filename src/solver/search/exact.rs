//! A search on one position that stays quick on grids built to mislead.
//!
//! The plain algorithm is backtracking for exact cover: pick a need, such as a cell's need for a digit, and try
//! each choice that meets it. But a sparse grid can hide a small contradiction under a huge tree of choices that
//! have nothing to do with it. So the search counts how often each need went unmet, and branches where that count
//! is high and the choices are few. Now and then it restarts from the top, where those needs then come first.

use super::Count;
use super::cover::{Cover, Forced, NEEDS, Unmet};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::Position;

/// Dead ends before the first restart. Each restart allows half as many again, so the search is complete.
const FIRST_PATIENCE: u64 = 100;

/// Counts the solutions of `position`, up to two.
pub(crate) fn count(position: &Position) -> Result<Count, Stopped> {
    let Some((mut search, mut root)) = Backtracker::start(position) else { return Ok(Count::None) };
    let mut patience = FIRST_PATIENCE;
    let mut first = None;
    loop {
        search.patience = patience;
        // A restart may lead to the same solution again.
        let mut wants_more = |cover: &Cover| {
            let solution = cover.solution();
            *first.get_or_insert(solution) == solution
        };
        match search.explore(&mut root, &mut wants_more) {
            Ok(()) => return Ok(first.map_or(Count::None, Count::One)),
            Err(Stop::Enough) => return Ok(Count::Several),
            Err(Stop::OutOfTime) => return Err(Stopped::OutOfTime),
            Err(Stop::Restart) => patience += patience / 2,
        }
    }
}

/// Counts the solutions of `position`, up to `limit`, which is at least 1.
pub(crate) fn count_up_to(position: &Position, limit: u32) -> Result<u32, Stopped> {
    let mut found = 0;
    visit_covers(position, &mut |_| {
        found += 1;
        found < limit
    })?;
    Ok(found)
}

/// Shows each solution of `position` once, for as long as the visitor `wants_more`.
#[cfg(feature = "jobs")]
pub(crate) fn visit_solutions(
    position: &Position,
    mut wants_more: impl FnMut(Position) -> bool,
) -> Result<(), Stopped> {
    visit_covers(position, &mut |cover| wants_more(cover.solution()))
}

fn visit_covers(position: &Position, wants_more: &mut dyn FnMut(&Cover) -> bool) -> Result<(), Stopped> {
    let Some((mut search, mut root)) = Backtracker::start(position) else { return Ok(()) };
    // A restart would lead to solutions again. The weights still lead out of a branch that has none.
    search.patience = u64::MAX;
    let end = search.explore(&mut root, wants_more);
    if let Err(Stop::OutOfTime) = end { Err(Stopped::OutOfTime) } else { Ok(()) }
}

enum Stop {
    Enough,
    Restart,
    OutOfTime,
}

struct Backtracker {
    forced: Forced,
    /// One more than the number of times that each need went unmet.
    weights: [f32; NEEDS],
    /// Dead ends left until the next restart.
    patience: u64,
    timer: Timer,
}

impl Backtracker {
    /// `None` if the position has a contradiction, or its singles lead to one.
    fn start(position: &Position) -> Option<(Self, Cover)> {
        if position.has_contradiction() {
            return None;
        }
        let mut forced = Forced::with_capacity(NEEDS);
        let root = Cover::new(position, &mut forced).ok()?;
        Some((Self { forced, weights: [1.0; NEEDS], patience: 0, timer: Timer::default() }, root))
    }

    /// Visits every solution of `cover`. Finished branches are struck from it, so a restart skips them.
    fn explore(&mut self, cover: &mut Cover, wants_more: &mut dyn FnMut(&Cover) -> bool) -> Result<(), Stop> {
        while let Some(need) = self.most_urgent(cover) {
            if self.patience == 0 {
                return Err(Stop::Restart);
            }
            self.timer.step().map_err(|_| Stop::OutOfTime)?;
            let choice = cover.first_choice(need);
            let mut branch = cover.clone();
            match branch.take(choice, &mut self.forced) {
                Ok(()) => self.explore(&mut branch, wants_more)?,
                Err(unmet) => self.blame(unmet),
            }
            if let Err(unmet) = cover.reject(choice, &mut self.forced) {
                self.blame(unmet);
                return Ok(());
            }
        }
        if wants_more(cover) { Ok(()) } else { Err(Stop::Enough) }
    }

    fn most_urgent(&self, cover: &Cover) -> Option<usize> {
        let mut best = None;
        let mut highest = 0.0;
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
