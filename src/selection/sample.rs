//! A seeded random sample of a stream, the same however the stream is cut.
//!
//! Each puzzle gets a pseudo-random key from the seed, its line and its cells. The sample is the puzzles with the
//! lowest keys.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::input::Batch;

pub(crate) struct Sample<T> {
    size: usize,
    offered: u64,
    /// By key and by place in the stream.
    items: BTreeMap<(u64, u64), T>,
}

pub(crate) fn random_key(seed: u64, batch: &Batch, slot: usize) -> u64 {
    let mut hasher = FxHasher::default();
    (batch.line(slot), &batch.puzzles()[slot]).hash(&mut hasher);
    let scramble = |bits| fastrand::Rng::with_seed(bits).u64(..);
    scramble(scramble(hasher.finish()) ^ scramble(seed))
}

impl<T> Sample<T> {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, offered: 0, items: BTreeMap::new() }
    }

    /// A puzzle with a higher key than this cannot enter the sample any more.
    pub(crate) fn highest_key(&self) -> u64 {
        let last = self.items.last_key_value().filter(|_| self.items.len() == self.size);
        last.map_or(u64::MAX, |(&(key, _), _)| key)
    }

    pub(crate) fn offer(&mut self, key: u64, item: impl FnOnce() -> T) {
        self.offered += 1;
        if key <= self.highest_key() {
            self.items.insert((key, self.offered), item());
        }
        if self.items.len() > self.size {
            self.items.pop_last();
        }
    }

    pub(crate) fn into_stream_order(self) -> Vec<T> {
        let by_place: BTreeMap<_, _> =
            self.items.into_iter().map(|((_, place), item)| (place, item)).collect();
        by_place.into_values().collect()
    }
}
