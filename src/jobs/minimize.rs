//! Answers every record of a list with its puzzle, less the clues that it can do without.

use super::answer::write_lines;
use super::input_log::InputLog;
use super::pipeline::{Flow, Pipeline, Progress};
use crate::error::Error;
use crate::input::{Batch, Entry, List};
use crate::solver::generate::rng_for;
use crate::solver::structure::clues::minimize;
use crate::solver::{Backend, Counter, Solutions, Status, Symmetry};

/// Each puzzle takes up to 81 counts.
const BATCH: usize = 2048;

/// The job of `ninefold minimize`.
pub(crate) struct Minimize {
    /// With a record's number in its list, it decides the order in which the clues are tried.
    pub seed: u64,
    pub symmetry: Symmetry,
    pub backend: Backend,
}

impl Minimize {
    /// Gives `consume` the lines of each batch.
    pub(crate) fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let work =
            |counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>| self.write(counter, batch, text);
        pipeline.stream((list, BATCH), || Counter::new(self.backend), work, consume)
    }

    fn write(&self, counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) {
        let (solutions, mut drafts) = (counter.solve(batch.puzzles()), Vec::new());
        for (number, entry) in (batch.first_index..).zip(batch.entries()) {
            let Entry::Puzzle { slot, .. } = entry else { continue };
            let puzzle = &batch.puzzles()[slot];
            let groups = match solutions[slot] {
                Solutions::One(_) => {
                    self.symmetry.orbits_in(puzzle).shuffled(&mut rng_for(self.seed, number))
                }
                Solutions::None | Solutions::Several => Vec::new(),
            };
            drafts.push((puzzle.clone(), groups));
        }
        minimize(counter, &mut drafts);
        write_lines(batch, text, |slot, _, text| match solutions[slot] {
            Solutions::One(_) => drafts[slot].0.write_to(text),
            Solutions::None => text.extend(Status::NoSolution.name().as_bytes()),
            Solutions::Several => text.extend(Status::MultipleSolutions.name().as_bytes()),
        });
    }
}
