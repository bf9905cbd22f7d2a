//! Traces the run of an ordering on one puzzle, or the path behind its ratings.

use std::cmp::Reverse;

use super::Classifier;
use crate::schema::{Explanation, RatedPath, Sweep};
use crate::solver::engine::reference;
use crate::solver::explainer::Explainer;
use crate::solver::grid::{Cells, Position};
use crate::solver::technique::{Deduction, Findings, candidates_of};
use crate::solver::{Puzzle, Solutions, Status, solve};

impl Classifier {
    /// The puzzle's record, with the steps behind it.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let (record, ordering) = (self.classify(puzzle), self.ordering().clone());
        let (mut end, mut sweeps) = (Position::new(puzzle), Vec::new());
        if record.status().has_run() {
            let techniques = ordering.techniques();
            reference::run(techniques, &mut end, Findings::explaining, |place, &before, findings| {
                let (number, technique) = (sweeps.len() + 1, techniques[place].clone());
                sweeps.push(Sweep { number, technique, before, steps: steps(findings) });
            });
        }
        Explanation { origin: None, puzzle: puzzle.clone(), ordering, record, sweeps, end }
    }
}

pub(crate) fn rated_path(puzzle: &Puzzle) -> RatedPath {
    let (mut end, mut steps) = (Position::new(puzzle), Vec::new());
    let (status, ratings) = match solve(puzzle) {
        Solutions::One(solution) => {
            let ratings =
                Explainer::default().trace(&mut end, &solution, |before, hint| steps.push((before, hint)));
            (if end.open.is_empty() { Status::Solved } else { Status::Stuck }, Some(ratings))
        }
        Solutions::None => (Status::NoSolution, None),
        Solutions::Several => (Status::MultipleSolutions, None),
    };
    RatedPath { origin: None, puzzle: puzzle.clone(), status, ratings, steps, end }
}

/// Credits each change to the smallest pattern that makes it, and drops deductions that are left with none.
fn steps(findings: &Findings) -> Vec<Deduction> {
    let mut steps = findings.deductions().to_vec();
    steps.sort_by_key(|step| {
        (step.pattern.cells.len(), Reverse(candidates_of(step.removals).count()), step.pattern.cells.first())
    });
    let (mut removed, mut placed) = ([Cells::NONE; 9], [Cells::NONE; 9]);
    steps.retain_mut(|step| {
        keep_new(&mut step.removals, &mut removed) | keep_new(&mut step.placements, &mut placed)
    });
    steps
}

/// Takes what is `known` out of `changes`, adds the rest to it, and tells whether there is a rest.
fn keep_new(changes: &mut [Cells; 9], known: &mut [Cells; 9]) -> bool {
    for (changes, known) in changes.iter_mut().zip(known) {
        *changes -= *known;
        *known |= *changes;
    }
    changes.iter().any(|cells| !cells.is_empty())
}
