//! Answers every record of the inputs with one line: its solution, or its canonical form.

use super::pipeline::{Feed, Flow, Pipeline};
use crate::input::{Batch, Entry, InputError};
use crate::schema::MALFORMED;
use crate::solver::{Backend, Counter, Settings, Solutions, Status};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    /// Answered with the status if there is not just one.
    Solution,
    CanonicalForm,
}

impl Question {
    pub(crate) fn batch_limit(self) -> usize {
        match self {
            Self::Solution => Settings::default().batch_limit(),
            // There are no lanes to fill, and small batches keep all threads busy.
            Self::CanonicalForm => 1024,
        }
    }
}

/// Gives `consume` each batch with a line for each record.
pub(crate) fn answer<E: From<InputError>>(
    question: Question,
    pipeline: &Pipeline,
    reader: impl Feed<Batch = Batch>,
    backend: Backend,
    mut consume: impl FnMut(&Batch, &[u8]) -> Flow<E>,
) -> Result<(), E> {
    let consume = |batch: &Batch, text: &Vec<u8>| consume(batch, text);
    match question {
        Question::Solution => {
            pipeline.run(reader, || Counter::new(backend), write_solutions, consume).map(drop)
        }
        Question::CanonicalForm => pipeline.run(reader, || (), write_canonical_forms, consume).map(drop),
    }
}

fn write_solutions(counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) {
    let solutions = counter.solve(batch.puzzles());
    write_lines(batch, text, |slot, text| match &solutions[slot] {
        Solutions::One(solution) => solution.write_to(text),
        Solutions::None => text.extend(Status::NoSolution.name().as_bytes()),
        Solutions::Several => text.extend(Status::MultipleSolutions.name().as_bytes()),
    });
}

fn write_canonical_forms(_: &mut (), batch: &Batch, text: &mut Vec<u8>) {
    write_lines(batch, text, |slot, text| batch.puzzles()[slot].canonical().write_to(text));
}

fn write_lines(batch: &Batch, text: &mut Vec<u8>, write_answer: impl Fn(usize, &mut Vec<u8>)) {
    text.clear();
    for entry in batch.entries() {
        match entry {
            Entry::Malformed(_) => text.extend(MALFORMED.as_bytes()),
            Entry::Puzzle { slot, .. } => write_answer(slot, text),
        }
        text.push(b'\n');
    }
}
