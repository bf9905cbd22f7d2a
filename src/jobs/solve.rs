//! Solves every puzzle of the inputs.

use super::pipeline::{Flow, Pipeline};
use crate::input::{Batch, Entry, InputError, Reader};
use crate::schema::MALFORMED;
use crate::solver::{Backend, Counter, Solutions, Status};

/// Gives `consume` each batch with a line for each record: the solution, or the status if there is not just one.
pub(crate) fn solve<E: From<InputError>>(
    pipeline: &Pipeline,
    reader: Reader,
    backend: Backend,
    mut consume: impl FnMut(&Batch, &[u8]) -> Flow<E>,
) -> Result<(), E> {
    pipeline
        .run(reader, || Counter::new(backend), write_solutions, |batch, text| consume(batch, text))
        .map(drop)
}

fn write_solutions(counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) {
    let solutions = counter.solve(batch.puzzles());
    text.clear();
    for entry in batch.entries() {
        match entry {
            Entry::Malformed(_) => text.extend(MALFORMED.as_bytes()),
            Entry::Puzzle { slot, .. } => match &solutions[slot] {
                Solutions::One(solution) => solution.write_to(text),
                Solutions::None => text.extend(Status::NoSolution.name().as_bytes()),
                Solutions::Several => text.extend(Status::MultipleSolutions.name().as_bytes()),
            },
        }
        text.push(b'\n');
    }
}
