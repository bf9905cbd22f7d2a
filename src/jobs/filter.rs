//! Picks the puzzles that meet some conditions.

use super::conditions::Conditions;
use super::pipeline::{Flow, Pipeline};
use crate::input::{Batch, InputError, Reader};
use crate::solver::{Engine, Outcomes, Puzzle, Settings, Status};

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

/// Applies the conditions from the cheapest to the dearest, each to what the earlier ones left.
struct Sieve<'a> {
    settings: &'a Settings,
    conditions: &'a Conditions,
    engine: Engine,
    /// For each needed technique, an engine that lacks it.
    lacking: Vec<Engine>,
}

impl<'a> Sieve<'a> {
    fn new(settings: &'a Settings, conditions: &'a Conditions) -> Self {
        // A solved puzzle is unique, so no count can change who passes.
        let assume_unique = settings.assume_unique || conditions.need_solved();
        let engine = |ordering| Engine::new(&Settings { ordering, assume_unique, ..settings.clone() });
        let lacking = conditions.needs.iter().map(|place| engine(settings.ordering.without(place))).collect();
        Self { settings, conditions, engine: engine(settings.ordering.clone()), lacking }
    }

    fn retain(&mut self, puzzles: &[Puzzle], slots: &mut Vec<usize>) {
        slots.retain(|&slot| self.conditions.allow_clues(&puzzles[slot]));
        if self.conditions.need_a_run() {
            let allows = |outcomes: &Outcomes, index| {
                self.conditions.allow_run(&self.settings.ordering, outcomes, index)
            };
            retain_by_run(&mut self.engine, puzzles, slots, allows);
        }
        for engine in &mut self.lacking {
            retain_by_run(engine, puzzles, slots, |outcomes, index| {
                outcomes.get(index).status != Status::Solved
            });
        }
    }
}

fn retain_by_run(
    engine: &mut Engine,
    puzzles: &[Puzzle],
    slots: &mut Vec<usize>,
    allows: impl Fn(&Outcomes, usize) -> bool,
) {
    let chosen: Vec<_> = slots.iter().map(|&slot| puzzles[slot].clone()).collect();
    let (outcomes, mut indices) = (engine.classify(&chosen), 0..);
    slots.retain(|_| indices.next().is_some_and(|index| allows(outcomes, index)));
}
