//! Columns in Arrow's layout. A frame is a row of buffers, each after its length and padded to 8 bytes.
//!
//! A column is its validity bitmap, its offsets if it has any, and then its values or its children.

use ninefold::Puzzle;

/// Where the parts of a frame go.
pub struct Frame<'a>(&'a mut Vec<u8>);

impl<'a> Frame<'a> {
    pub fn new(out: &'a mut Vec<u8>, rows: usize) -> Self {
        out.extend((rows as u64).to_ne_bytes());
        Self(out)
    }

    /// A buffer of what `write` appends.
    fn buffer(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.0.extend([0; 8]);
        let start = self.0.len();
        write(self.0);
        let length = self.0.len() - start;
        self.0[start - 8..start].copy_from_slice(&(length as u64).to_ne_bytes());
        self.0.resize(start + length.next_multiple_of(8), 0);
    }

    /// An empty bitmap stands for a column without nulls.
    pub fn validity<T>(&mut self, values: &[Option<T>]) {
        self.bitmap(if values.iter().all(Option::is_some) { &[] } else { values }, Option::is_some);
    }

    fn bitmap<T>(&mut self, values: &[T], is_set: impl Fn(&T) -> bool) {
        let byte =
            |eight: &[T]| eight.iter().rev().fold(0, |byte, value| byte << 1 | u8::from(is_set(value)));
        self.buffer(|out| out.extend(values.chunks(8).map(byte)));
    }

    pub fn offsets(&mut self, lengths: impl Iterator<Item = usize>) {
        self.buffer(|out| {
            let mut end = 0;
            out.extend(0_i32.to_ne_bytes());
            for length in lengths {
                end += length;
                out.extend_from_slice(&i32::try_from(end).expect("a batch is far below 2 GiB").to_ne_bytes());
            }
        });
    }

    pub fn booleans(&mut self, values: &[Option<bool>]) {
        self.validity(values);
        self.bitmap(values, |&value| value == Some(true));
    }

    /// Numbers, given by their bytes.
    pub fn numbers<const N: usize>(&mut self, values: &[Option<[u8; N]>]) {
        self.validity(values);
        self.buffer(|out| values.iter().for_each(|value| out.extend_from_slice(&value.unwrap_or([0; N]))));
    }

    pub fn texts(&mut self, values: &[Option<&str>]) {
        self.strings(values, str::len, |text, out| out.extend_from_slice(text.as_bytes()));
    }

    pub fn grids(&mut self, grids: &[Option<&Puzzle>]) {
        self.strings(grids, |grid| if grid.to_bytes().is_some() { 81 } else { 729 }, Puzzle::write_to);
    }

    fn strings<T: Copy>(
        &mut self,
        values: &[Option<T>],
        length: impl Fn(T) -> usize,
        write: impl Fn(T, &mut Vec<u8>),
    ) {
        self.validity(values);
        self.offsets(values.iter().map(|value| value.map_or(0, &length)));
        self.buffer(|out| values.iter().flatten().for_each(|&value| write(value, out)));
    }
}
