//! Picks the puzzles that meet some conditions.

use super::conditions::Conditions;
use super::pipeline::{Flow, Pipeline};
use super::sieve::Sieve;
use crate::input::{Batch, InputError, Reader};
use crate::solver::Settings;

/// Gives `consume` each batch with the slots that pass, in order. Puzzles that `is_due` turns down by their
/// batch and slot are not even looked at.
pub(crate) fn filter<E: From<InputError>>(
    pipeline: &Pipeline,
    reader: Reader,
    (settings, conditions): (&Settings, &Conditions),
    is_due: impl Fn(&Batch, usize) -> bool + Sync,
    mut consume: impl FnMut(&Batch, &[usize]) -> Flow<E>,
) -> Result<(), E> {
    let work = |sieve: &mut Sieve, batch: &Batch, slots: &mut Vec<usize>| {
        slots.clear();
        slots.extend((0..batch.puzzles().len()).filter(|&slot| is_due(batch, slot)));
        sieve.retain(batch.puzzles(), slots);
    };
    pipeline
        .run(reader, || Sieve::new(settings, conditions), work, |batch, slots| consume(batch, slots))
        .map(drop)
}
