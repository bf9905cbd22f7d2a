//! The rows that Python holds, as a source of puzzles.

use ninefold::Error;
use ninefold::input::{Item, List, Source};
use pyo3::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::chunk::Chunk;
use crate::options::Files;
use crate::task::{Caller, ROWS};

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

/// The puzzles of a job that takes rows or files.
#[derive(FromPyObject)]
pub enum Puzzles {
    Rows(Incoming),
    Files(Files),
}

impl Puzzles {
    pub fn list(self, caller: &Caller) -> Result<List<'_>, Error> {
        match self {
            Self::Rows(rows) => Ok(rows.list(caller, ROWS)),
            Self::Files(files) => files.list(),
        }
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
        while self.taken == self.chunk.marks.len() {
            self.chunk = self.caller.next_chunk()?;
            self.taken = 0;
            self.hash.update(&self.chunk.data);
            self.hash.update(&self.chunk.marks);
        }
        self.taken += 1;
        Ok(self.chunk.row(self.taken - 1))
    }

    fn fingerprint(&self) -> Option<u128> {
        Some(self.hash.digest128())
    }
}
