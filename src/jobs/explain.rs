//! Finds one puzzle in an input, and traces the run of an ordering on it.

use std::cmp::Reverse;
use std::slice;

use crate::input::{Batch, Entry, Fill, Input, InputError, ReadOptions, Reader, spoken_name};
use crate::schema::{Explanation, Origin, Sweep};
use crate::solver::engine::reference;
use crate::solver::grid::{Cells, Position};
use crate::solver::technique::{Deduction, Findings, candidates_of};
use crate::solver::{Classifier, Ordering, Puzzle, Settings};

/// Why an input yields no puzzle to explain.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PickError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{}, line {}: {cause}", spoken_name(&origin.file), origin.line)]
    Malformed { origin: Origin, cause: String },
    #[error(
        "{} holds more than one record, at lines {first} and {second} for a start: choose with --line N",
        spoken_name(file)
    )]
    Several { file: String, first: u64, second: u64 },
    #[error("{} has several records on line {line}: give the puzzle itself", spoken_name(file))]
    SharedLine { file: String, line: u64 },
    #[error(
        "{} has no puzzle at line {line}; the nearest record starts at line {nearest}",
        spoken_name(file)
    )]
    NotThere { file: String, line: u64, nearest: u64 },
    #[error("{} holds no puzzle", spoken_name(.0))]
    Empty(String),
}

/// The record that covers line `wanted`, or else the input's only record.
pub(crate) fn pick_puzzle(
    input: &Input,
    options: ReadOptions,
    wanted: Option<u64>,
) -> Result<(Origin, Puzzle), PickError> {
    let mut reader = Reader::new(slice::from_ref(input), options, Settings::default().batch_limit(), 1)?;
    let (file, mut batch) = (input.name(), Batch::default());
    let (mut picked, mut nearest): (Option<(Origin, _)>, Option<u64>) = (None, None);
    'reading: while !matches!(reader.read(&mut batch)?, Fill::End) {
        for (entry, index) in batch.entries().zip(batch.first_index..) {
            let (line, reading) = match entry {
                Entry::Puzzle { line, slot } => (line, Ok(&batch.puzzles()[slot])),
                Entry::Malformed(malformed) => (malformed.line, Err(&malformed.cause)),
            };
            if let Some(wanted) = wanted {
                nearest = nearest.into_iter().chain([line]).min_by_key(|line| line.abs_diff(wanted));
                if line > wanted {
                    break 'reading;
                } else if batch.last_line(line) < wanted {
                    continue;
                }
            }
            match picked {
                Some((first, _)) if first.line == line => return Err(PickError::SharedLine { file, line }),
                Some((first, _)) => return Err(PickError::Several { file, first: first.line, second: line }),
                None => {}
            }
            let origin = Origin { file: file.clone(), line, index };
            picked = Some((origin, reading.cloned().map_err(ToString::to_string)));
        }
    }
    match (picked, wanted.zip(nearest)) {
        (Some((origin, Ok(puzzle))), _) => Ok((origin, puzzle)),
        (Some((origin, Err(cause))), _) => Err(PickError::Malformed { origin, cause }),
        (None, Some((line, nearest))) => Err(PickError::NotThere { file, line, nearest }),
        (None, None) => Err(PickError::Empty(file)),
    }
}

pub(crate) fn explain(origin: Option<Origin>, puzzle: Puzzle, ordering: Ordering) -> Explanation {
    let record = Classifier::new(ordering.clone()).classify(&puzzle);
    let (mut end, mut sweeps) = (Position::new(&puzzle), Vec::new());
    if record.status().has_run() {
        let techniques = ordering.techniques();
        reference::run(techniques, &mut end, Findings::explaining, |place, &before, findings| {
            let (number, technique) = (sweeps.len() + 1, techniques[place].clone());
            sweeps.push(Sweep { number, technique, before, steps: steps(findings) });
        });
    }
    Explanation { origin, puzzle, ordering, record, sweeps, end }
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
