//! A batch in other shapes, for when one of its puzzles is slow.

use std::time::Duration;

use super::{Batch, Entry};
use crate::input::parse::cause::{Cause, Reading};
use crate::solver::Puzzle;

impl Batch {
    /// Two batches that say together what this one does, each with half of its puzzles.
    pub(crate) fn halves(&self) -> [Self; 2] {
        let is_middle = |entry| matches!(entry, Entry::Puzzle { slot, .. } if slot == self.puzzles.len() / 2);
        let middle = self.entries().position(is_middle).unwrap_or_default();
        [0..middle, middle..self.records()].map(|places| self.piece(places, |puzzle| Ok(puzzle.clone())))
    }

    /// The same, with every puzzle given up after `limit`.
    pub(crate) fn timed_out(&self, limit: Duration) -> Self {
        self.piece(0..self.records(), |puzzle| Err(Cause::TimedOut(limit, puzzle.clone().into())))
    }

    fn piece(&self, places: std::ops::Range<usize>, read: impl Fn(&Puzzle) -> Reading) -> Self {
        let mut piece = Self {
            file: self.file.clone(),
            first_index: self.first_index + places.start as u64,
            bytes_read: self.bytes_read,
            header: self.header.clone(),
            spans: self.spans.clone(),
            ..Self::default()
        };
        if places.start == 0 {
            (piece.is_first, piece.skipped) = (self.is_first, self.skipped);
            piece.skipped_examples.clone_from(&self.skipped_examples);
        }
        for (place, entry) in self.entries().enumerate().take(places.end).skip(places.start) {
            match entry {
                Entry::Malformed(bad) => piece.push(bad.line, Err(bad.cause.clone())),
                Entry::Puzzle { line, slot } => {
                    piece.push(line, read(&self.puzzles[slot]));
                    if slot < self.original_ends.len() {
                        piece.quote(&String::from_utf8_lossy(&self.original(slot)), "");
                    }
                }
            }
            piece.keep(Vec::from_iter(self.kept(place)).into_iter());
        }
        piece
    }
}
