//! The first few of a stream by some key, in memory that does not grow with the stream.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::str::FromStr;

use crate::error::{Error, one_named};
use crate::schema::Field;
use crate::schema::fields::Key;

/// An order of puzzles. It is parsed from `FIELD`, `FIELD:asc` or `FIELD:desc`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sort {
    /// What to sort by. Ties keep their order, and nulls come last.
    pub field: Field,
    /// Whether the highest values come first.
    pub is_descending: bool,
}

impl FromStr for Sort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let directions = [("asc", false), ("desc", true)];
        let (name, is_descending) = match text.rsplit_once(':') {
            Some((name, direction)) => (name, one_named("direction", direction.trim(), directions)?),
            None => (text, false),
        };
        Ok(Self { field: name.parse()?, is_descending })
    }
}

/// A key as it sorts. In either direction, numbers come first, then text, and null last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// Before any key.
    First,
    Ascending(Key),
    Descending {
        is_text: bool,
        key: Reverse<Key>,
    },
    Null,
}

impl Rank {
    pub(crate) fn new(key: Option<Key>, is_descending: bool) -> Self {
        match key {
            Some(key) if is_descending => Self::Descending { is_text: key.is_text(), key: Reverse(key) },
            Some(key) => Self::Ascending(key),
            None => Self::Null,
        }
    }

    pub(crate) fn key(&self) -> Option<&Key> {
        match self {
            Self::Ascending(key) | Self::Descending { key: Reverse(key), .. } => Some(key),
            Self::First | Self::Null => None,
        }
    }
}

pub(crate) struct Ranking<T> {
    is_descending: bool,
    size: usize,
    offered: u64,
    /// A heap with the worst item on top. Each entry is the rank, the item's place in the stream, which keeps ties in
    /// input order, and its place in `items`.
    ranks: BinaryHeap<(Rank, u64, usize)>,
    items: Vec<Option<T>>,
}

impl<T> Ranking<T> {
    pub(crate) fn new(sort: &Sort, size: usize) -> Self {
        Self {
            is_descending: sort.is_descending,
            size,
            offered: 0,
            ranks: BinaryHeap::new(),
            items: Vec::new(),
        }
    }

    /// Whether an item with this key would be kept, if it were offered now.
    pub(crate) fn admits(&self, key: Option<Key>) -> bool {
        self.items.len() < self.size
            || self.ranks.peek().is_some_and(|last| Rank::new(key, self.is_descending) < last.0)
    }

    pub(crate) fn offer(&mut self, key: Option<Key>, item: T) {
        let rank = Rank::new(key, self.is_descending);
        self.offered += 1;
        if self.items.len() < self.size {
            self.ranks.push((rank, self.offered, self.items.len()));
            self.items.push(Some(item));
        } else if let Some(mut last) = self.ranks.peek_mut().filter(|last| rank < last.0) {
            (self.items[last.2], *last) = (Some(item), (rank, self.offered, last.2));
        }
    }

    pub(crate) fn into_sorted(mut self) -> Vec<T> {
        let mut ranks = self.ranks.into_vec();
        ranks.sort_unstable();
        ranks.into_iter().filter_map(|(.., place)| self.items[place].take()).collect()
    }
}
