//! Text with columns.

mod choice;
mod fields;

use super::batch::Batch;
use super::error::Refusal;
use super::options::ReadOptions;
use super::parse::cause::{Cause, Reading};
use super::parse::columns::{choose_a_column, names_puzzle};
use super::parse::{CELLS, read_cells, read_line, read_spread};
use crate::solver::Puzzle;
pub(super) use choice::Choice;
use fields::fields;
pub(super) use fields::{SEPARATORS, is_unfinished};

#[derive(Clone)]
pub(super) struct TableReader {
    pub separator: u8,
    column: usize,
    /// Whether each cell has a column of its own, from `column` on.
    is_spread: bool,
    /// The number of fields in the first row that has a puzzle.
    width: usize,
    /// The names of the columns. It is empty if the table has no header.
    names: Vec<String>,
    kept: Vec<usize>,
}

fn texts(row: &str, separator: u8) -> Vec<String> {
    fields(row.as_bytes(), separator).map(|field| field.text().trim().to_owned()).collect()
}

impl TableReader {
    /// Decides whether `row`, the first line with a puzzle, is a row of a table. `titles` are the lines before it.
    /// Returns the table's reader, and the position of its header among `titles` if it has one.
    ///
    /// For each separator that splits the row, it looks for a title that fits as a header, and takes the separator
    /// with the best fit. Without any header, the text is a table only if the user has named a column.
    pub(super) fn detect(
        titles: &[&str],
        row: &str,
        options: &ReadOptions,
    ) -> Result<Option<(Self, Option<usize>)>, Refusal> {
        if options.column_may_lack {
            let with = |column| {
                Self::detect(titles, row, &ReadOptions { column, column_may_lack: false, ..options.clone() })
            };
            return with(options.column.clone()).or_else(|_| with(None));
        }
        let header_for = |separator| {
            let width = texts(row, separator).len();
            // Some programs end every row with a separator, and some leave out the last empty fields.
            let fits = |names: Vec<String>| match width {
                1 => names.len() == 1 && names_puzzle(&names[0]),
                _ => {
                    names.len() > 1
                        && (names.len().abs_diff(width) <= 1 || names.iter().any(|it| names_puzzle(it)))
                }
            };
            let fitting = (0..titles.len()).filter(|&place| fits(texts(titles[place], separator)));
            fitting.max_by_key(|&place| texts(titles[place], separator).iter().any(|name| names_puzzle(name)))
        };
        // A wrong separator may also split both the row and the header. Prefer one that leaves the puzzle alone in
        // its field, then one that gives a column the puzzle's name, and then one that gives both lines the same
        // width.
        let merit = |separator| {
            let names = texts(titles[header_for(separator)?], separator);
            let values = texts(row, separator);
            let is_bare = values.len() >= CELLS || values.iter().any(|value| read_cells(value, 0).is_ok());
            Some((is_bare, names.iter().any(|name| names_puzzle(name)), names.len() == values.len()))
        };
        let splits = |&separator: &u8| texts(row, separator).len() > 1;
        let separators = || SEPARATORS.into_iter().filter(splits);
        let is_asked = options.column.is_some() || !options.keep.is_empty();
        let with_header = separators().rev().filter_map(|separator| Some((merit(separator)?, separator)));
        let separator =
            with_header.max_by_key(|&(merit, _)| merit).map(|(_, separator)| separator).or_else(|| {
                let spaces = Some(b' ').filter(splits);
                separators()
                    .max_by_key(|&separator| texts(row, separator).len())
                    .or(spaces)
                    .filter(|_| is_asked)
            });
        let Some(separator) = separator.or(Some(b',').filter(|comma| !splits(comma))) else {
            return Ok(None);
        };
        let header = header_for(separator);
        if header.is_none() && !is_asked {
            return Ok(None);
        }

        let names = header.map_or(Vec::new(), |place| texts(titles[place], separator));
        let values = texts(row, separator);
        let Some(Choice { column, is_spread, kept }) = Choice::among(&names, &values, options)? else {
            return if is_asked { Err(choose_a_column("no column holds the puzzle")) } else { Ok(None) };
        };
        Ok(Some((Self { separator, column, is_spread, width: values.len(), names, kept }, header)))
    }

    /// The fast path: the puzzle of a complete row whose puzzle field is 81 plain cells. Any other row gives `None`.
    #[inline]
    pub(super) fn read_usual(&self, row: &[u8]) -> Option<Puzzle> {
        if self.is_spread {
            return None;
        }
        if memchr::memchr(b'"', row).is_none() {
            let mut rest = row;
            for _ in 0..self.column {
                rest = &rest[memchr::memchr(self.separator, rest)? + 1..];
            }
            if let Some((cells, after)) = rest.split_first_chunk()
                && after.first().is_none_or(|&next| next == self.separator)
            {
                return Puzzle::from_line(cells);
            }
        }
        let mut fields = fields(row, self.separator);
        let field = fields.nth(self.column).filter(|field| !field.is_open)?;
        Puzzle::from_line(field.bytes[..].try_into().ok()?).filter(|_| !fields.any(|field| field.is_open))
    }

    /// Whether a line that opens like a comment is a row, whose first field is a name such as `#1`.
    pub(super) fn is_row_after_all(&self, line: &str) -> bool {
        let values = texts(line, self.separator);
        let is_filled = || values.get(self.column).is_some_and(|value| read_line(value).is_some());
        self.column > 0
            && values != self.names
            && if self.is_spread { values.len() > CELLS } else { is_filled() }
    }

    /// Whether `line` has at least as many fields as a row.
    pub(super) fn is_as_wide(&self, line: &str) -> bool {
        fields(line.as_bytes(), self.separator).count() >= self.width.max(2)
    }

    /// The record of a row, or `None` for text that is not a row of this table, such as a title, a repeated header or
    /// a total.
    pub(super) fn read(&self, row: &str) -> Option<Reading> {
        let values = texts(row, self.separator);
        if values == self.names || values.iter().all(String::is_empty) {
            return None;
        }
        let value = values.get(self.column).map_or("", String::as_str);
        // A title that a spreadsheet has padded with empty fields is not a row.
        let is_row =
            values.len() >= self.width && values.iter().filter(|value| !value.is_empty()).count() > 1;
        let in_column = read_line(value);
        // A spreadsheet's total of the puzzle column looks like a puzzle that was rounded to a number, so that cause
        // does not count.
        let is_like_a_puzzle = in_column.as_ref().is_some_and(|it| *it != Err(Cause::Number));
        let reading = if self.is_spread {
            (values.len() > CELLS / 2).then(|| read_spread(values.iter().skip(self.column).take(CELLS)))
        } else {
            in_column.or_else(|| match read_line(row) {
                Some(Ok(puzzle)) if values.len() == 1 => Some(Ok(puzzle)),
                elsewhere => (is_row || elsewhere.is_some()).then(|| read_cells(value, 0)),
            })
        };
        reading.filter(|it| it.is_ok() || is_like_a_puzzle || !values.iter().any(|value| is_footer(value)))
    }

    /// Gives the batch's last record its kept values.
    #[inline]
    pub(super) fn keep(&self, row: &[u8], batch: &mut Batch) {
        batch.keep(self.kept.iter().map(|&column| Some(fields(row, self.separator).nth(column)?.text())));
    }
}

/// Whether a field is a label such as `Total:` or `Grand total`.
fn is_footer(value: &str) -> bool {
    let words = Vec::from_iter(value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let is_sum = |word: &&str| {
        ["total", "totals", "sum", "mean", "average"].iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    words.len() <= 3 && words.iter().any(is_sum)
}
