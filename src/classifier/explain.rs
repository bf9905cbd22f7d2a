//! Traces the run of an ordering on one puzzle, or the path behind its ratings.

use std::cmp::Reverse;

use super::Classifier;
use crate::schema::{Explanation, Field, Pace, RatedPath, Sweep};
use crate::solver::allowance::{OutOfTime, without_limit};
use crate::solver::engine::moves::Moves;
use crate::solver::engine::reference;
use crate::solver::engine::short_path::ShortPath;
use crate::solver::explainer::Explainer;
use crate::solver::grid::{Cells, Position};
use crate::solver::structure::automorphisms::isomorphism;
use crate::solver::technique::{Deduction, Findings, candidates_of};
use crate::solver::{Puzzle, Solutions, Status};

impl Classifier {
    /// The puzzle's record, with the steps behind it.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        without_limit(|| self.try_explain(puzzle))
    }

    /// [`Self::explain`] within this thread's allowance.
    pub(crate) fn try_explain(&self, puzzle: &Puzzle) -> Result<Explanation, OutOfTime> {
        let _selected = self.settings.backend.select();
        let record = self.try_classify(puzzle)?;
        let ordering = self.ordering().clone();
        let mut end = Position::new(puzzle);
        let mut sweeps = Vec::new();
        if record.status().has_run() {
            let techniques = ordering.techniques();
            reference::run(techniques, &mut end, Findings::explaining, |place, &before, findings| {
                let number = sweeps.len() + 1;
                let technique = techniques[place].clone();
                sweeps.push(Sweep { number, technique, before, steps: steps(findings) });
            })?;
        }
        Ok(Explanation {
            origin: None,
            puzzle: puzzle.clone(),
            ordering,
            record,
            sweeps,
            end,
            pace: Pace::Sweeps,
        })
    }

    /// The puzzle's record, with a path that a person can follow: one step at a time, the easiest first, and no removal
    /// that the rest can do without. It fills the same cells as the record's run, by no later technique.
    pub fn explain_short(&self, puzzle: &Puzzle) -> Explanation {
        without_limit(|| self.try_explain_short(puzzle))
    }

    /// [`Self::explain_short`] within this thread's allowance.
    pub(crate) fn try_explain_short(&self, puzzle: &Puzzle) -> Result<Explanation, OutOfTime> {
        let _selected = self.settings.backend.select();
        let record = self.try_classify(puzzle)?;
        let ordering = self.ordering().clone();
        let start = Position::new(puzzle);
        // Under `assume_unique`, a puzzle may be stuck for having several solutions.
        let is_proper = record.status() == Status::Solved
            || record.status() == Status::Stuck
                && (!self.settings.assume_unique || matches!(self.try_solve(puzzle)?, Solutions::One(_)));
        let mut path = ShortPath::new(if is_proper { ordering.techniques() } else { &[] }, &start, start);
        let mut sweeps = Vec::new();
        while let Some((place, before, step)) = path.next_step()? {
            let technique = ordering.techniques()[place].clone();
            sweeps.push(Sweep { number: sweeps.len() + 1, technique, before, steps: vec![step] });
        }
        let end = path.position;
        Ok(Explanation {
            origin: None,
            puzzle: puzzle.clone(),
            ordering,
            record,
            sweeps,
            end,
            pace: Pace::Steps,
        })
    }

    /// The puzzle's record, with the moves behind the fields `moves` and `cost`. A move is one instance of the earliest
    /// technique that applies, with all that it removes or places.
    pub fn explain_moves(&self, puzzle: &Puzzle) -> Explanation {
        without_limit(|| self.clone().with(Field::named("moves")).try_explain_moves(puzzle))
    }

    /// [`Self::explain_moves`] within this thread's allowance, and with only the fields that were asked for.
    pub(crate) fn try_explain_moves(&self, puzzle: &Puzzle) -> Result<Explanation, OutOfTime> {
        let _selected = self.settings.backend.select();
        let record = self.try_classify(puzzle)?;
        let ordering = self.ordering().clone();
        let mut end = Position::new(puzzle);
        let mut sweeps = Vec::new();
        let form = puzzle.canonical();
        if let Solutions::One(solution) = self.try_solve(&form)? {
            let map = isomorphism(&form, puzzle).expect("the canonical form is an isomorph");
            let mut moves = Moves::new(ordering.techniques(), &form, &solution);
            while let Some((place, step)) = moves.next()? {
                let step = step.mapped(&map);
                let technique = ordering.techniques()[place].clone();
                let before = end;
                step.apply_to(&mut end);
                sweeps.push(Sweep { number: sweeps.len() + 1, technique, before, steps: vec![step] });
            }
        }
        Ok(Explanation {
            origin: None,
            puzzle: puzzle.clone(),
            ordering,
            record,
            sweeps,
            end,
            pace: Pace::Moves,
        })
    }

    /// The steps that Sudoku Explainer takes, from which `er`, `ep` and `ed` come. The ordering plays no part.
    pub fn explain_ratings(&self, puzzle: &Puzzle) -> RatedPath {
        without_limit(|| self.try_rated_path(puzzle))
    }

    /// [`Self::explain_ratings`] within this thread's allowance.
    pub(crate) fn try_rated_path(&self, puzzle: &Puzzle) -> Result<RatedPath, OutOfTime> {
        let mut end = Position::new(puzzle);
        let mut steps = Vec::new();
        let (status, ratings) = match self.try_solve(puzzle)?.only() {
            Ok(solution) => {
                let note = |before, hint| steps.push((before, hint));
                let ratings = Explainer::new(self.settings.backend).trace(&mut end, solution, note)?;
                (if end.open.is_empty() { Status::Solved } else { Status::Stuck }, Some(ratings))
            }
            Err(status) => (status, None),
        };
        Ok(RatedPath { origin: None, puzzle: puzzle.clone(), status, ratings, steps, end })
    }
}

/// Credits each change to the smallest pattern that makes it, and drops deductions that are left with none.
fn steps(findings: &Findings) -> Vec<Deduction> {
    let mut steps = findings.deductions().to_vec();
    steps.sort_by_key(|step| {
        (step.pattern.cells.len(), Reverse(candidates_of(step.removals).count()), step.pattern.cells.first())
    });
    let mut removed = [Cells::NONE; 9];
    let mut placed = [Cells::NONE; 9];
    steps.retain_mut(|step| {
        keep_new(&mut step.removals, &mut removed) | keep_new(&mut step.placements, &mut placed)
    });
    steps
}

/// Removes what is `known` from `changes`, and adds the rest to `known`. True if any change is left.
fn keep_new(changes: &mut [Cells; 9], known: &mut [Cells; 9]) -> bool {
    for (changes, known) in changes.iter_mut().zip(known) {
        *changes -= *known;
        *known |= *changes;
    }
    changes.iter().any(|cells| !cells.is_empty())
}
