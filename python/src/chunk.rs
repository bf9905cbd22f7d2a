//! Rows as Python hands them over.

use ninefold::input::Item;

/// The marks of a row that is not like the rest of its chunk. `_chunks.py` has the same.
const MISSING: u8 = 1;
const NUMBERS: u8 = 2;
const FLOATS: u8 = 3;

/// The row with this mark and these bytes. `floats` takes its numbers if they are floats.
pub fn item<'a>(mark: u8, bytes: &'a [u8], floats: &'a mut Vec<f32>) -> Item<'a> {
    match mark {
        MISSING => Item::Missing,
        NUMBERS => Item::Numbers(bytes),
        FLOATS => {
            floats.clear();
            floats.extend(bytes.as_chunks().0.iter().map(|&float| f32::from_ne_bytes(float)));
            Item::Floats(floats)
        }
        _ => Item::Text(bytes),
    }
}

/// Consecutive rows of a column. Row `i` is `data[bounds[i]..bounds[i + 1]]`.
#[derive(Default)]
pub struct Chunk {
    /// Whether its rows are numbers, and not text.
    holds_numbers: bool,
    pub data: Vec<u8>,
    bounds: Vec<usize>,
    /// One for each row: 0, [`MISSING`], [`NUMBERS`] or [`FLOATS`].
    pub marks: Vec<u8>,
    floats: Vec<f32>,
}

impl Chunk {
    /// `None` if the bounds do not fit the data.
    pub fn new(holds_numbers: bool, data: Vec<u8>, bounds: Vec<usize>, marks: Vec<u8>) -> Option<Self> {
        let fits = bounds.len() == marks.len() + 1 && bounds.is_sorted() && bounds[marks.len()] <= data.len();
        fits.then_some(Self { holds_numbers, data, bounds, marks, floats: Vec::new() })
    }

    pub fn row(&mut self, place: usize) -> Item<'_> {
        let bytes = &self.data[self.bounds[place]..self.bounds[place + 1]];
        let mark = if self.marks[place] == 0 && self.holds_numbers { NUMBERS } else { self.marks[place] };
        item(mark, bytes, &mut self.floats)
    }
}
