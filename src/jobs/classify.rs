//! Classifies every puzzle of the inputs.

use std::sync::{Arc, OnceLock};

use super::examples::{Classes, Examples, Firsts};
use super::pipeline::{Feed, Flow, Pipeline};
use super::ratings::{self, ColumnTally, IdProbe};
use super::tally::Tally;
use crate::input::{Batch, Identity, InputError, Reader};
use crate::schema::{ExamplePuzzle, Rating};
use crate::solver::{Engine, Outcomes, Settings};

/// A supply of puzzles that can tell afterwards what it held.
pub(crate) trait Identified: Feed<Batch = Batch> {
    fn identify(&mut self) -> Arc<OnceLock<Identity>>;
}

impl Identified for Reader {
    fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        Reader::identify(self)
    }
}

pub(crate) struct Classified {
    pub tally: Tally,
    pub examples: Vec<ExamplePuzzle>,
    pub ratings: Vec<Rating>,
}

/// Classifies and tallies all that `reader` holds. `rated` names its kept columns, or none to skip ratings.
///
/// Each worker gets a formatter from `new_formatter`, with which it appends a batch's records to a buffer.
/// `consume` sees the batches and their text in input order.
pub(crate) fn classify<F, E>(
    pipeline: &Pipeline,
    mut reader: impl Identified,
    settings: &Settings,
    rated: &[String],
    new_formatter: impl Fn() -> F + Sync,
    mut consume: impl FnMut(&Batch, &[u8]) -> Flow<E>,
) -> Result<Classified, E>
where
    F: FnMut(&Batch, &Outcomes, &mut Vec<u8>) + Send,
    E: From<InputError>,
{
    let identity = reader.identify();
    let classes = Classes(&settings.ordering);
    let mut examples = Examples::new(classes);
    let mut probes = vec![IdProbe::default(); rated.len()];
    let new_columns = || vec![ColumnTally::default(); rated.len()];
    let workers = pipeline.run(
        reader,
        || (Engine::new(settings), Tally::new(settings), new_columns(), new_formatter()),
        |(engine, tally, columns, format), batch, (text, firsts): &mut (Vec<u8>, Firsts)| {
            let outcomes = engine.classify(batch.puzzles());
            tally.add(outcomes, batch.malformed().len());
            firsts.find(classes, outcomes);
            ratings::add_batch(columns, classes, batch, outcomes);
            text.clear();
            format(batch, outcomes, text);
        },
        |batch, (text, firsts)| {
            examples.note(batch, firsts);
            probes.iter_mut().enumerate().for_each(|(column, probe)| probe.note(batch, column));
            consume(batch, text)
        },
    )?;
    let rating = |(column, name): (usize, &String)| {
        let parts = workers.iter().map(|(_, _, columns, _)| &columns[column]);
        let rating = parts.fold(ColumnTally::default(), ColumnTally::merged).rating(name, classes);
        rating.filter(|_| !probes[column].finds_ids(name))
    };
    let mut tally = workers.iter().fold(Tally::new(settings), |total, (_, tally, ..)| total.merged(tally));
    tally.identity = identity.get().cloned();
    Ok(Classified {
        tally,
        examples: examples.finish(),
        ratings: rated.iter().enumerate().filter_map(rating).collect(),
    })
}
