//! Tells which puzzles meet some conditions.

use super::conditions::Conditions;
use crate::solver::{Engine, Outcomes, Puzzle, Settings, Status};

/// Applies the conditions from the cheapest to the dearest, each to what the earlier ones left.
pub(super) struct Sieve<'a> {
    settings: &'a Settings,
    conditions: &'a Conditions,
    engine: Engine,
    /// For each needed technique, an engine that lacks it.
    lacking: Vec<Engine>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(settings: &'a Settings, conditions: &'a Conditions) -> Self {
        // A solved puzzle is unique, so no count can change who passes.
        let assume_unique = settings.assume_unique || conditions.need_solved();
        let engine = |ordering| Engine::new(&Settings { ordering, assume_unique, ..settings.clone() });
        let lacking = conditions.needs.iter().map(|place| engine(settings.ordering.without(place))).collect();
        Self { settings, conditions, engine: engine(settings.ordering.clone()), lacking }
    }

    pub(super) fn retain(&mut self, puzzles: &[Puzzle], slots: &mut Vec<usize>) {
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
