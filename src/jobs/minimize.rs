//! Answers every record of a list with its puzzle, less the clues that it can do without.

use crate::error::Error;
use crate::input::{Batch, Entry, List};
use crate::pipeline::InputLog;
use crate::pipeline::write_lines;
use crate::pipeline::{Flow, Pipeline, Progress};
use crate::solver::allowance::Stopped;
use crate::solver::generate::rng_for;
use crate::solver::structure::clues::minimize;
use crate::solver::{Backend, Counter, Solutions, Symmetry};

/// Batches are small, because each puzzle takes up to 81 counts of solutions.
const BATCH: usize = 2048;

/// The job of `ninefold minimize`: each puzzle without the clues that it does not need.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Minimize, Pipeline};
/// use ninefold::{Puzzle, Solutions, solve};
///
/// let Solutions::One(grid) = solve(&Puzzle::random_minimal(1)) else { unreachable!() };
/// let mut text = String::new();
/// Minimize::new(7).run(&Pipeline::new(None)?, List::from_puzzles(&[grid]), |lines, _progress| {
///     text += &String::from_utf8_lossy(lines);
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert!(text.trim().parse::<Puzzle>()?.clues() < 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimize {
    /// The order in which a puzzle's clues are tried follows from this and from the puzzle's number in its list.
    pub seed: u64,
    /// Clues go only together with their images under this symmetry.
    pub symmetry: Symmetry,
    /// For counting solutions.
    pub backend: Backend,
}

impl Minimize {
    /// The job without a symmetry, on the fastest back end.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, backend: Backend::default() }
    }

    /// Gives `consume` the lines of each batch, in ASCII. A record without exactly one solution gets the same word as
    /// from [`Answer`](super::Answer).
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let work =
            |counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>| self.write(counter, batch, text);
        pipeline.stream((list, BATCH), || Counter::new(self.backend), work, consume)
    }

    fn write(&self, counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) -> Result<(), Stopped> {
        let solutions = counter.solve(batch.puzzles())?;
        let mut drafts = Vec::new();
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
        minimize(counter, &mut drafts)?;
        write_lines(batch, text, |slot, _, text| match solutions[slot].only() {
            Ok(_) => drafts[slot].0.write_to(text),
            Err(status) => text.extend(status.name().as_bytes()),
        });
        Ok(())
    }
}
