//! The unit of work: consecutive records of one input.

use std::sync::Arc;

use super::parse::Cause;
use crate::solver::Puzzle;

/// Consecutive records of one input. The puzzles lie side by side, as the engine wants them.
#[derive(Default)]
pub(crate) struct Batch {
    /// The input's name.
    pub file: Arc<str>,
    /// The index of the first record in its input, from 1.
    pub first_index: u64,
    /// The bytes of all inputs that were read by the end of this batch.
    pub bytes_read: u64,
    puzzles: Vec<Puzzle>,
    lines: Vec<u64>,
    malformed: Vec<Malformed>,
}

/// A line that is not a puzzle.
pub(crate) struct Malformed {
    pub line: u64,
    pub cause: Cause,
    /// Its place among the batch's records.
    place: usize,
}

/// One record of a batch.
pub(crate) enum Entry<'a> {
    /// `slot` is the puzzle's place in [`Batch::puzzles`], and so in a job's results.
    Puzzle {
        line: u64,
        slot: usize,
    },
    Malformed(&'a Malformed),
}

impl Batch {
    pub(crate) fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub(crate) fn malformed(&self) -> &[Malformed] {
        &self.malformed
    }

    /// The number of puzzles and malformed lines.
    pub(crate) fn records(&self) -> usize {
        self.puzzles.len() + self.malformed.len()
    }

    /// Puzzles and malformed lines in input order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut passed = 0;
        (0..self.records()).map(move |place| match self.malformed.get(passed) {
            Some(malformed) if malformed.place == place => {
                passed += 1;
                Entry::Malformed(malformed)
            }
            _ => Entry::Puzzle { line: self.lines[place - passed], slot: place - passed },
        })
    }

    #[inline]
    pub(super) fn push_puzzle(&mut self, line: u64, puzzle: Puzzle) {
        self.puzzles.push(puzzle);
        self.lines.push(line);
    }

    pub(super) fn push_malformed(&mut self, line: u64, cause: Cause) {
        self.malformed.push(Malformed { line, cause, place: self.records() });
    }

    pub(super) fn clear(&mut self) {
        self.puzzles.clear();
        self.lines.clear();
        self.malformed.clear();
    }
}
