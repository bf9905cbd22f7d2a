//! A batch in other shapes, for when its puzzles do not all go the same way.

use std::time::Duration;

use super::{Batch, Entry};
use crate::input::parse::cause::{Cause, Reading};

impl Batch {
    /// Two batches that say together what this one does. The second starts with the puzzle in `first_slot`.
    pub(crate) fn cut_before(&self, first_slot: usize) -> [Self; 2] {
        let is_first = |entry| matches!(entry, Entry::Puzzle { slot, .. } if slot == first_slot);
        let cut = self.entries().position(is_first).unwrap_or_default();
        [0..cut, cut..self.records()].map(|places| self.piece(places, |slot| Ok(self.puzzles[slot].clone())))
    }

    /// The same, with the puzzles in some slots given up after `limit`.
    pub(crate) fn timed_out(&self, limit: Duration, is_given_up: impl Fn(usize) -> bool) -> Self {
        self.piece(0..self.records(), |slot| match self.puzzles[slot].clone() {
            puzzle if is_given_up(slot) => Err(Cause::TimedOut(limit, puzzle.into())),
            puzzle => Ok(puzzle),
        })
    }

    fn piece(&self, places: std::ops::Range<usize>, read: impl Fn(usize) -> Reading) -> Self {
        let mut piece = Self {
            file: self.file.clone(),
            first_index: self.first_index + places.start as u64,
            bytes_read: self.bytes_read,
            header: self.header.clone(),
            spans: self.spans.clone(),
            #[cfg(feature = "arrow")]
            table: self.table.clone(),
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
                    piece.push(line, read(slot));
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
