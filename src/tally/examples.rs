//! The first puzzle of each hardest technique, and the first that is stuck.

use crate::input::{Batch, Entry};
use crate::schema::ExamplePuzzle;
use crate::solver::{Ordering, Outcomes, Status};

/// Numbers the classes of puzzles under an ordering. A solved puzzle's class is the place of its hardest technique,
/// and stuck puzzles form one more class after those.
#[derive(Clone, Copy)]
pub(crate) struct Classes<'a>(pub &'a Ordering);

impl Classes<'_> {
    pub(crate) fn count(self) -> usize {
        self.0.techniques().len() + 1
    }

    #[inline]
    pub(crate) fn of(self, outcomes: &Outcomes, slot: usize) -> Option<usize> {
        let outcome = outcomes.get(slot);
        match outcome.status {
            Status::Solved => outcome.used.last(),
            Status::Stuck => Some(self.count() - 1),
            Status::NoSolution | Status::MultipleSolutions => None,
        }
    }

    pub(crate) fn name(self, class: usize) -> String {
        self.0.techniques().get(class).map_or(Status::Stuck.name(), |technique| technique.name()).into()
    }
}

/// The first slot of each class in one batch.
#[derive(Default)]
pub(crate) struct Firsts(Vec<Option<usize>>);

impl Firsts {
    pub(crate) fn find(&mut self, classes: Classes, outcomes: &Outcomes) {
        self.0.clear();
        self.0.resize(classes.count(), None);
        for slot in (0..outcomes.len()).rev() {
            if let Some(class) = classes.of(outcomes, slot) {
                self.0[class] = Some(slot);
            }
        }
    }
}

pub(crate) struct Examples<'a> {
    classes: Classes<'a>,
    found: Vec<Option<ExamplePuzzle>>,
}

impl<'a> Examples<'a> {
    pub(crate) fn new(classes: Classes<'a>) -> Self {
        Self { classes, found: vec![None; classes.count()] }
    }

    /// Must see the batches in input order.
    pub(crate) fn note(&mut self, batch: &Batch, Firsts(firsts): &Firsts) {
        for (class, (found, &first)) in self.found.iter_mut().zip(firsts).enumerate() {
            let (None, Some(first)) = (&found, first) else { continue };
            *found = batch.entries().find_map(|entry| match entry {
                Entry::Puzzle { line, slot } if slot == first => Some(ExamplePuzzle {
                    hardest: self.classes.name(class),
                    file: batch.file.to_string(),
                    line,
                    puzzle: batch.puzzles()[slot].to_string(),
                }),
                _ => None,
            });
        }
    }

    pub(crate) fn finish(self) -> Vec<ExamplePuzzle> {
        self.found.into_iter().flatten().collect()
    }
}
