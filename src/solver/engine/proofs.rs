//! What the count has shown, kept for the stages after it.

use crate::solver::grid::Position;

/// The puzzles of one batch that have exactly one solution. The next batch reuses the memory.
#[derive(Default)]
pub(super) struct Proofs {
    solutions: Vec<Position>,
    /// Only uniqueness techniques need these, so without one there are none.
    starts: Vec<Position>,
    /// By slot, a place in both.
    places: Vec<u32>,
}

impl Proofs {
    pub(super) fn clear(&mut self) {
        self.solutions.clear();
        self.starts.clear();
        self.places.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.solutions.is_empty()
    }

    /// Either all puzzles come with their `start`, or none.
    pub(super) fn insert(&mut self, slot: usize, start: Option<Position>, solution: Position) {
        self.places.resize(self.places.len().max(slot + 1), u32::MAX);
        self.places[slot] = self.solutions.len() as u32;
        self.solutions.push(solution);
        self.starts.extend(start);
    }

    #[inline]
    pub(super) fn solution(&self, slot: usize) -> Option<&Position> {
        self.solutions.get(*self.places.get(slot)? as usize)
    }

    #[inline]
    pub(super) fn start(&self, slot: usize) -> Option<&Position> {
        self.starts.get(*self.places.get(slot)? as usize)
    }
}
