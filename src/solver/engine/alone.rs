//! The run of an ordering on a few puzzles, without lanes: the leading singles on [`Bands`], the rest by finders.

use std::cell::OnceCell;

use super::plan::Singles;
use super::reference::{self, End};
use super::{Outcomes, Settings};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::{CountFirst, Method};
use crate::solver::grid::{Bands, Cells, Position, Puzzle};
use crate::solver::search::{self, Count};
use crate::solver::simd::{Vector, WithVector, vectorized};
use crate::solver::technique::{Findings, View};

/// Fills in `outcomes`, which must be freshly reset.
pub(super) struct OneByOne<'a> {
    pub settings: &'a Settings,
    pub puzzles: &'a [Puzzle],
    pub outcomes: &'a mut Outcomes,
}

/// Why the outcomes were left unfinished.
pub(super) enum Unfinished {
    /// A puzzle has come to trials within trials, which are quicker in lanes even for one puzzle.
    NeedsLanes,
    Stopped(Stopped),
}

impl From<Stopped> for Unfinished {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl WithVector for OneByOne<'_> {
    type Output = Result<(), Unfinished>;

    fn call<V: Vector>(self) -> Self::Output {
        let Self { settings, puzzles, outcomes } = self;
        let singles = Singles::leading(settings.ordering.techniques());
        for (slot, puzzle) in puzzles.iter().enumerate() {
            let mut run = PuzzleRun { settings, singles, puzzle, slot, outcomes, solution: None };
            let (end, position) = run.until_end::<V>()?;
            outcomes.note_end(slot, end.status(), &position);
        }
        Ok(())
    }
}

struct PuzzleRun<'a> {
    settings: &'a Settings,
    singles: Singles,
    puzzle: &'a Puzzle,
    slot: usize,
    outcomes: &'a mut Outcomes,
    /// Known once a count has shown that there is exactly one.
    solution: Option<Position>,
}

impl PuzzleRun<'_> {
    /// Runs the ordering to its end. If it stalls, the solutions are counted, unless the settings assume that there
    /// is one.
    fn until_end<V: Vector>(&mut self) -> Result<(End, Position), Unfinished> {
        let mut bands = Bands::unswept_start(self.puzzle);
        loop {
            self.singles.run_alone::<V>(&mut bands, self.slot, self.outcomes);
            let mut position = bands.position();
            if bands.has_contradiction() {
                return Ok((End::Contradiction, position));
            }
            if bands.is_full() {
                return Ok((End::Full, position));
            }
            let mut findings = Findings::new();
            if let Some(end) = self.sweep_others::<V>(&bands, &position, &mut findings)? {
                return Ok((end, position));
            }
            findings.apply_to(&mut position);
            bands = Bands::unswept(&position);
        }
    }

    /// Sweeps the other techniques until one fires. If none does, the run ends.
    fn sweep_others<V: Vector>(
        &mut self,
        bands: &Bands,
        position: &Position,
        findings: &mut Findings,
    ) -> Result<Option<End>, Unfinished> {
        let Settings { ordering, assume_unique, .. } = self.settings;
        let mut view = View::new(position);
        let start = OnceCell::new();
        let solution = OnceCell::new();
        for (place, technique) in ordering.techniques().iter().enumerate().skip(self.singles.len()) {
            let counts_first = match technique.tactics().count {
                CountFirst::Needless => false,
                // Sound techniques cannot solve an improper puzzle, so counting early changes no status.
                CountFirst::Helpful => !assume_unique,
                CountFirst::Needed => true,
            };
            if counts_first && let Some(end) = self.count_once::<V>(position)? {
                return Ok(Some(end));
            }
            if technique.needs_one_solution()
                && let Some(found) = self.solution
            {
                view = view.with_unique_start(Some(start.get_or_init(|| Position::new(self.puzzle))));
                view = view.with_solution(Some(solution.get_or_init(|| found)));
            }
            match technique.tactics().method {
                Method::Trial(1) => self.try_candidates::<V>(bands, position, findings),
                Method::Trial(_) => return Err(Unfinished::NeedsLanes),
                _ => technique.find(&view, findings)?,
            }
            if !findings.is_empty() {
                self.outcomes.note_sweep(self.slot, place);
                return Ok(None);
            }
        }
        let improper = if *assume_unique { None } else { self.count_once::<V>(position)? };
        Ok(improper.or(Some(End::Stalled)))
    }

    /// Counts the solutions, unless that has been done. Returns the end of the run if there is not exactly one.
    fn count_once<V: Vector>(&mut self, position: &Position) -> Result<Option<End>, Stopped> {
        if self.solution.is_none() {
            match search::alone::count::<V>(position)? {
                Count::None => return Ok(Some(End::Contradiction)),
                Count::Several => return Ok(Some(End::Several)),
                Count::One(solution) => self.solution = Some(solution),
            }
        }
        Ok(None)
    }

    fn try_candidates<V: Vector>(&self, bands: &Bands, position: &Position, findings: &mut Findings) {
        // No trial refutes a digit of the solution.
        let survivors = self.solution.map_or([Cells::NONE; 9], |solution| solution.boards);
        let Ok(()) = reference::remove_refuted::<std::convert::Infallible>(
            position,
            survivors,
            findings,
            |cell, digit| {
                Ok(vectorized!(V, || {
                    let mut copy = bands.supposing(cell, digit);
                    if copy.settle() { Some(copy.position()) } else { None }
                }))
            },
        );
    }
}
