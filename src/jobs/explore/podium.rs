//! The best finds so far.

use std::collections::{BTreeMap, HashSet};

use crate::selection::Rank;
use crate::solver::Puzzle;

/// It holds no two isomorphs. Among equals, the earlier find comes first.
pub(super) struct Podium {
    room: usize,
    offered: u64,
    puzzles: BTreeMap<(Rank, u64), Puzzle>,
    classes: HashSet<Puzzle>,
}

impl Podium {
    pub(super) fn new(room: usize) -> Self {
        Self { room, offered: 0, puzzles: BTreeMap::new(), classes: HashSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub(super) fn offer(&mut self, rank: Rank, puzzle: &Puzzle) {
        let is_good = self.len() < self.room
            || self.puzzles.last_key_value().is_some_and(|((last, _), _)| rank < *last);
        if is_good && self.classes.insert(puzzle.canonical()) {
            self.offered += 1;
            self.puzzles.insert((rank, self.offered), puzzle.clone());
        }
        if self.len() > self.room
            && let Some((_, last)) = self.puzzles.pop_last()
        {
            self.classes.remove(&last.canonical());
        }
    }

    /// The best first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Rank, &Puzzle)> {
        self.puzzles.iter().map(|((rank, _), puzzle)| (rank, puzzle))
    }

    pub(super) fn into_sorted(self) -> Vec<Puzzle> {
        self.puzzles.into_values().collect()
    }
}
