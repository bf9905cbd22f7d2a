//! What the count has shown, kept for the stages after it.

use crate::solver::grid::Position;

/// A puzzle's starting position, and the solution that the count has shown to be its only one.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub start: Position,
    pub solution: Position,
}

/// The proofs of one batch. The next batch reuses the memory.
#[derive(Default)]
pub(super) struct Proofs {
    all: Vec<Proof>,
    /// By slot, a place in `all`.
    places: Vec<u32>,
}

impl Proofs {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.places.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn insert(&mut self, slot: usize, proof: Proof) {
        self.places.resize(self.places.len().max(slot + 1), u32::MAX);
        self.places[slot] = self.all.len() as u32;
        self.all.push(proof);
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Option<&Proof> {
        self.all.get(*self.places.get(slot)? as usize)
    }
}
