//! Puzzles that wait their turn, the best first.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::solver::Puzzle;

/// A climb never gets to those further down.
const ROOM: usize = 4096;

/// A lower key is better. Ties go by chance.
pub(super) struct Pool<K>(BTreeMap<(K, u64), Puzzle>);

impl<K> Default for Pool<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Pool<K> {
    pub(super) fn put(&mut self, key: K, puzzle: Puzzle, rng: &mut Rng) {
        self.0.insert((key, rng.u64(..)), puzzle);
        if self.0.len() > ROOM {
            self.0.pop_last();
        }
    }

    pub(super) fn first(&self) -> Option<&K> {
        self.0.first_key_value().map(|((key, _), _)| key)
    }

    /// Takes out the best so many, but stops at the first key that is not wanted.
    pub(super) fn take(&mut self, count: usize, is_wanted: impl Fn(&K) -> bool) -> Vec<(K, Puzzle)> {
        let next = |_| self.0.first_entry().filter(|it| is_wanted(&it.key().0)).map(|it| it.remove_entry());
        (0..count).map_while(next).map(|((key, _), puzzle)| (key, puzzle)).collect()
    }
}
