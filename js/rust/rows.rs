//! Puzzles on their way in.

use ninefold::input::{Item, List, Source};
use ninefold::{Error, ErrorKind, Puzzle};

use crate::errors::Result;

/// Texts with a NUL after each.
struct Rows<'a>(&'a [u8]);

impl Source for Rows<'_> {
    fn rows(&self) -> usize {
        memchr::memchr_iter(0, self.0).count()
    }

    fn next_row(&mut self) -> std::result::Result<Item<'_>, Error> {
        let (text, rest) = self.0.split_at(memchr::memchr(0, self.0).expect("the rows were counted"));
        self.0 = &rest[1..];
        Ok(if text.is_empty() { Item::Missing } else { Item::Text(text) })
    }
}

pub fn list(rows: &[u8]) -> List<'_> {
    List::from_source("<rows>", Rows(rows))
}

pub fn grid(name: &str, text: &str) -> Result<Puzzle> {
    let unreadable = |cause| Error::new(ErrorKind::Input, format!("{name} cannot be read: {cause}")).into();
    Item::Text(text.as_bytes()).to_puzzle(0).map_err(unreadable)
}
