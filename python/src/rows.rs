//! The rows that Python holds, as a source of puzzles.

use ninefold::Error;
use ninefold::input::{Item, List, Source};
use pyo3::FromPyObject;
use xxhash_rust::xxh3::Xxh3;

use crate::job::Caller;

/// Consecutive rows of a column.
#[derive(Default)]
pub struct Chunk {
    holds_numbers: bool,
    data: Vec<u8>,
    bounds: Vec<usize>,
    missing: Vec<u8>,
}

impl Chunk {
    /// Row `i` is `data[bounds[i]..bounds[i + 1]]`, unless `missing[i]` is 1. It is text, or else numbers, as a 2 there also says.
    /// `None` if the bounds do not fit.
    pub fn new(holds_numbers: bool, data: Vec<u8>, bounds: Vec<usize>, missing: Vec<u8>) -> Option<Self> {
        let fits =
            bounds.len() == missing.len() + 1 && bounds.is_sorted() && bounds[missing.len()] <= data.len();
        fits.then_some(Self { holds_numbers, data, bounds, missing })
    }
}

/// So many of the caller's next rows.
#[derive(Clone, Copy, FromPyObject)]
pub struct Incoming {
    pub size: usize,
    pub offset: u8,
    /// If each chunk is followed by one with its answers, how many those are in all.
    pub answers: Option<usize>,
}

impl Incoming {
    pub fn list<'a>(self, caller: &'a Caller, name: &str) -> List<'a> {
        let rows = |count| {
            caller.ask_for_a_chunk();
            Rows { caller, count, chunk: Chunk::default(), taken: 0, hash: Xxh3::new() }
        };
        let list = match self.answers {
            Some(answers) => List::from_answered_source(name, rows(self.size), rows(answers)),
            None => List::from_source(name, rows(self.size)),
        };
        list.offset(self.offset)
    }
}

struct Rows<'a> {
    caller: &'a Caller,
    count: usize,
    chunk: Chunk,
    taken: usize,
    hash: Xxh3,
}

impl Source for Rows<'_> {
    fn rows(&self) -> usize {
        self.count
    }

    fn next_row(&mut self) -> Result<Item<'_>, Error> {
        while self.taken == self.chunk.missing.len() {
            (self.chunk, self.taken) = (self.caller.next_chunk()?, 0);
            self.hash.update(&self.chunk.data);
            self.hash.update(&self.chunk.missing);
        }
        let (Chunk { holds_numbers, data, bounds, missing }, row) = (&self.chunk, self.taken);
        self.taken += 1;
        let bytes = &data[bounds[row]..bounds[row + 1]];
        Ok(match (missing[row], holds_numbers) {
            (0, true) | (2, _) => Item::Numbers(bytes),
            (0, false) => Item::Text(bytes),
            _ => Item::Missing,
        })
    }

    fn fingerprint(&self) -> Option<u128> {
        Some(self.hash.digest128())
    }
}
