//! Classifies every puzzle of the inputs.

use super::pipeline::{Flow, Pipeline};
use super::tally::Tally;
use crate::input::{Batch, InputError, Reader};
use crate::solver::{Engine, Outcomes, Settings};

/// Classifies and tallies all that `reader` holds.
///
/// Each worker gets a formatter from `new_formatter`, with which it appends a batch's records to a buffer.
/// `consume` sees the batches and their text in input order.
pub(crate) fn classify<F, E>(
    pipeline: &Pipeline,
    reader: Reader,
    settings: &Settings,
    new_formatter: impl Fn() -> F + Sync,
    mut consume: impl FnMut(&Batch, &[u8]) -> Flow<E>,
) -> Result<Tally, E>
where
    F: FnMut(&Batch, &Outcomes, &mut Vec<u8>) + Send,
    E: From<InputError>,
{
    let workers = pipeline.run(
        reader,
        || (Engine::new(settings), Tally::new(settings), new_formatter()),
        |(engine, tally, format), batch, text: &mut Vec<u8>| {
            let outcomes = engine.classify(batch.puzzles());
            tally.add(outcomes, batch.malformed().len());
            text.clear();
            format(batch, outcomes, text);
        },
        |batch, text| consume(batch, text),
    )?;
    Ok(workers.iter().fold(Tally::new(settings), |total, (_, tally, _)| total.merged(tally)))
}
