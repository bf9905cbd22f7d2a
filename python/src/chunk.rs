//! Rows as Python hands them over.

use ninefold::input::Item;

/// The marks of a row that is not like the rest of its chunk. `_chunks.py` has the same.
const MISSING: u8 = 1;
const NUMBERS: u8 = 2;

/// Consecutive rows of a column. Row `i` is `data[bounds[i]..bounds[i + 1]]`.
#[derive(Default)]
pub struct Chunk {
    /// Whether its rows are numbers, and not text.
    holds_numbers: bool,
    pub data: Vec<u8>,
    bounds: Vec<usize>,
    /// One for each row: 0, [`MISSING`] or [`NUMBERS`].
    pub marks: Vec<u8>,
}

impl Chunk {
    /// `None` if the bounds do not fit the data.
    pub fn new(holds_numbers: bool, data: Vec<u8>, bounds: Vec<usize>, marks: Vec<u8>) -> Option<Self> {
        let fits = bounds.len() == marks.len() + 1 && bounds.is_sorted() && bounds[marks.len()] <= data.len();
        fits.then_some(Self { holds_numbers, data, bounds, marks })
    }

    pub fn row(&self, place: usize) -> Item<'_> {
        let bytes = &self.data[self.bounds[place]..self.bounds[place + 1]];
        match self.marks[place] {
            MISSING => Item::Missing,
            mark if mark == NUMBERS || self.holds_numbers => Item::Numbers(bytes),
            _ => Item::Text(bytes),
        }
    }
}
