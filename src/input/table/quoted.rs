//! Joins the lines of a row whose quoted field holds line breaks.

use super::fields::is_unfinished;
use crate::input::parse::lines::{Line, MAX_ROW_BYTES};

/// A row's first line and its text, with a line feed between its lines.
pub(in crate::input) type Row = (u64, Vec<u8>);

#[derive(Clone, Default)]
pub(in crate::input) struct RowJoiner {
    open: Option<Row>,
    /// The separators that the open row can still have. Before a table is detected, there may be several.
    separators: Vec<u8>,
}

impl RowJoiner {
    #[inline]
    pub(in crate::input) fn is_idle(&self) -> bool {
        self.open.is_none()
    }

    /// Takes the next line, and returns the rows that it completes.
    pub(in crate::input) fn push(&mut self, line: Line, separators: &[u8]) -> Vec<Row> {
        let mut rows = Vec::new();
        if let Some((_, text)) = &mut self.open {
            // A closing quote must be followed by a separator or the end of the line. Without this check, a quote that
            // opens a field of the next row would be taken for the end of this field.
            let unescaped = String::from_utf8_lossy(line.bytes).replace("\"\"", "");
            let after_quote = unescaped.split_once('"').map_or("", |(_, after)| after);
            if let Some(next) =
                after_quote.bytes().find(|byte| *byte != b' ' || self.separators.contains(byte))
            {
                self.separators.retain(|&separator| separator == next);
            }
            if let Some(&separator) = self.separators.first().filter(|_| text.len() <= MAX_ROW_BYTES) {
                text.push(b'\n');
                text.extend_from_slice(line.bytes);
                let is_closed = !is_unfinished(&[b"\"", line.bytes].concat(), separator);
                return Vec::from_iter(self.open.take_if(|_| is_closed));
            }
            rows = self.finish();
        }
        self.separators = separators.iter().copied().filter(|&it| is_unfinished(line.bytes, it)).collect();
        let row = (line.number, line.bytes.to_vec());
        if self.separators.is_empty() {
            rows.push(row)
        } else {
            self.open = Some(row)
        }
        rows
    }

    /// Takes the open quote for a stray one, and so each line since for a row of its own.
    pub(in crate::input) fn finish(&mut self) -> Vec<Row> {
        let Some((first, text)) = self.open.take() else { return Vec::new() };
        (first..).zip(text.split(|&byte| byte == b'\n').map(<[u8]>::to_vec)).collect()
    }
}
