//! A row of a table that runs over several lines, because a quoted field holds line breaks.

use crate::input::parse::lines::MAX_LINE_BYTES;
use crate::input::table::is_unfinished;

pub(super) struct OpenRow {
    pub first_line: u64,
    /// The lines so far, with a line feed between them.
    pub text: String,
    /// The separators that the row can still have. Before the table is detected, there may be several.
    separators: Vec<u8>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Quote {
    Open,
    Closed,
    /// The quote did not open a field after all, and the lines are rows of their own.
    Stray,
}

impl OpenRow {
    /// Starts a row if `line` ends within a quoted field, going by any of the `separators`.
    pub(super) fn begun_by(first_line: u64, line: &str, separators: &[u8]) -> Option<Self> {
        let is_open = |&separator: &u8| is_unfinished(line.as_bytes(), separator);
        let separators = Vec::from_iter(separators.iter().copied().filter(is_open));
        (!separators.is_empty()).then(|| Self { first_line, text: line.to_owned(), separators })
    }

    /// Appends the next line, and tells what has become of the open quote.
    pub(super) fn add(&mut self, line: &str) -> Quote {
        self.text.extend(["\n", line]);
        // A closing quote must be followed by a separator or the end of the line. Without this check, a quote that
        // opens a field of the next row would be taken for the end of this field.
        let unescaped = line.replace("\"\"", "");
        let after_quote = unescaped.split_once('"').map_or("", |(_, after)| after);
        if let Some(next) = after_quote.bytes().find(|byte| *byte != b' ' || self.separators.contains(byte)) {
            self.separators.retain(|&separator| separator == next);
        }
        match self.separators.first().filter(|_| self.text.len() <= MAX_LINE_BYTES) {
            None => Quote::Stray,
            Some(&separator) if is_unfinished(format!("\"{line}").as_bytes(), separator) => Quote::Open,
            Some(_) => Quote::Closed,
        }
    }

    pub(super) fn is_one_field(&self) -> bool {
        let unescaped = self.text.trim().replace("\"\"", "");
        unescaped.strip_prefix('"').and_then(|it| it.strip_suffix('"')).is_some_and(|it| !it.contains('"'))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..).zip(self.text.split('\n'))
    }
}
