//! Columns in Arrow's layout. A frame is a row of buffers, each after its length and padded to 8 bytes.
//!
//! A column is its validity bitmap, its offsets if it has any, and then its values or its children.

use crate::solver::Puzzle;

/// Where the parts of a frame go.
pub(super) struct Frame<'a>(&'a mut Vec<u8>);

impl<'a> Frame<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>, rows: usize) -> Self {
        out.extend((rows as u64).to_ne_bytes());
        Self(out)
    }

    /// A buffer of what `write` appends.
    pub(super) fn buffer(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.0.extend([0; 8]);
        let start = self.0.len();
        write(self.0);
        let length = self.0.len() - start;
        self.0[start - 8..start].copy_from_slice(&(length as u64).to_ne_bytes());
        self.0.resize(start + length.next_multiple_of(8), 0);
    }

    /// An empty bitmap stands for a column without nulls.
    pub(super) fn validity(&mut self, valid: impl Iterator<Item = bool> + Clone) {
        self.buffer(|out| {
            if valid.clone().all(|it| it) {
                return;
            }
            for (row, is_valid) in valid.enumerate() {
                out.extend((row % 8 == 0).then_some(0));
                let last = out.len() - 1;
                out[last] |= u8::from(is_valid) << (row % 8);
            }
        });
    }

    pub(super) fn offsets(&mut self, lengths: impl Iterator<Item = usize>) {
        self.buffer(|out| {
            let mut end = 0;
            out.extend(0_i32.to_ne_bytes());
            for length in lengths {
                end += length;
                out.extend_from_slice(&i32::try_from(end).expect("a batch is far below 2 GiB").to_ne_bytes());
            }
        });
    }

    /// Integers, given by their bytes.
    pub(super) fn numbers<const N: usize>(&mut self, values: impl Iterator<Item = Option<[u8; N]>> + Clone) {
        self.validity(values.clone().map(|value| value.is_some()));
        self.buffer(|out| values.for_each(|value| out.extend_from_slice(&value.unwrap_or([0; N]))));
    }

    pub(super) fn texts<'t>(&mut self, values: impl Iterator<Item = Option<&'t str>> + Clone) {
        self.strings(values, str::len, |text, out| out.extend_from_slice(text.as_bytes()));
    }

    pub(super) fn strings<T>(
        &mut self,
        values: impl Iterator<Item = Option<T>> + Clone,
        length: impl Fn(T) -> usize,
        write: impl Fn(T, &mut Vec<u8>),
    ) {
        self.validity(values.clone().map(|value| value.is_some()));
        self.offsets(values.clone().map(|value| value.map_or(0, &length)));
        self.buffer(|out| values.flatten().for_each(|value| write(value, out)));
    }

    pub(super) fn grids<'p>(&mut self, grids: impl Iterator<Item = Option<&'p Puzzle>> + Clone) {
        self.strings(grids, |grid| if grid.cells().is_some() { 81 } else { 729 }, Puzzle::write_to);
    }
}
