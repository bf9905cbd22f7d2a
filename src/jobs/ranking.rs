//! The first few of a stream by some key, in memory that does not grow with the stream.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::str::FromStr;

use crate::error::{Error, one_named};
use crate::schema::Field;
use crate::schema::fields::Key;

/// `FIELD`, `FIELD:asc` or `FIELD:desc`.
#[derive(Clone, Debug)]
pub(crate) struct Sort {
    pub field: Field,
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

/// In either direction, text comes after the numbers of its column, and null last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Ascending(Key),
    Descending { is_text: bool, key: Reverse<Key> },
    Null,
}

pub(super) struct Ranking {
    is_descending: bool,
    size: usize,
    offered: u64,
    /// The last on top. The place in the stream keeps ties in input order.
    items: BinaryHeap<(Rank, u64, Box<[u8]>)>,
}

impl Ranking {
    pub(super) fn new(sort: &Sort, size: usize) -> Self {
        Self { is_descending: sort.is_descending, size, offered: 0, items: BinaryHeap::new() }
    }

    pub(super) fn offer(&mut self, key: Option<Key>, text: &[u8]) {
        let rank = match key {
            Some(key) if self.is_descending => Rank::Descending { is_text: key.is_text(), key: Reverse(key) },
            Some(key) => Rank::Ascending(key),
            None => Rank::Null,
        };
        self.offered += 1;
        if self.items.len() < self.size {
            self.items.push((rank, self.offered, text.into()));
        } else if let Some(mut last) = self.items.peek_mut().filter(|last| rank < last.0) {
            *last = (rank, self.offered, text.into());
        }
    }

    pub(super) fn into_sorted(self) -> Vec<Box<[u8]>> {
        let mut items = self.items.into_vec();
        items.sort_unstable();
        items.into_iter().map(|(.., text)| text).collect()
    }
}
