//! Separated values, and the choice of the puzzle column.

use super::parse::{Reading, is_full, names_puzzle, names_solution, read_cells, read_line, resembles_puzzle};

/// Where a table keeps its puzzles.
#[derive(Clone, Copy)]
pub(super) struct Table {
    separator: u8,
    column: usize,
}

/// The fields of a row, without quotes and padding.
fn fields(row: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_field = move |c| {
        quoted ^= c == '"';
        !quoted && c == char::from(separator)
    };
    row.split(ends_field).map(|field| field.trim_matches([' ', '"', '\'', '=']))
}

impl Table {
    /// The table that begins with `row`, if `header` names its columns or the user `wanted` one.
    pub(super) fn detect(header: &str, row: &str, wanted: Option<&str>) -> Result<Option<Self>, String> {
        let separator = [b'|', b';', b',', b'\t']
            .into_iter()
            .max_by_key(|&s| {
                fields(row, s).count().min(fields(header, s).count()) * 1000 + fields(row, s).count()
            })
            .unwrap_or(b',');
        let names: Vec<_> = fields(header, separator).collect();
        let values: Vec<_> = fields(row, separator).collect();
        if let Some(wanted) = wanted {
            let named = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            let numbered =
                wanted.parse::<usize>().ok().filter(|n| (1..=values.len()).contains(n)).map(|n| n - 1);
            let missing =
                || format!("it has no column {wanted:?}; its {} columns are named {names:?}", values.len());
            return Ok(Some(Self { separator, column: named.or(numbered).ok_or_else(missing)? }));
        }
        if names.len() < 2 {
            return Ok(None);
        }
        let mut columns: Vec<_> = (0..names.len().min(values.len()))
            .filter(|&c| !names_solution(names[c]) && resembles_puzzle(values[c]) && !values[c].contains(' '))
            .filter(|&c| names_puzzle(names[c]) || !read_cells(values[c], 0).is_ok_and(|p| is_full(&p)))
            .collect();
        if columns.is_empty() && values.iter().any(|value| value.is_empty()) {
            columns.extend(names.iter().position(|name| names_puzzle(name)));
        }
        match columns[..] {
            [a, b, ..] => Err(format!(
                "the columns {:?} and {:?} could both be the puzzle; choose one with --column",
                names[a], names[b]
            )),
            [column] => Ok(Some(Self { separator, column })),
            [] => Ok(None),
        }
    }

    /// The puzzle's bytes in a sound row without quotes before them.
    #[inline]
    pub(super) fn cells(self, mut row: &[u8]) -> Option<&[u8; 81]> {
        for _ in 0..self.column {
            let end = memchr::memchr2(self.separator, b'"', row).filter(|&end| row[end] != b'"')?;
            row = &row[end + 1..];
        }
        let (cells, rest) = row.split_first_chunk()?;
        rest.first().is_none_or(|&byte| byte == self.separator).then_some(cells)
    }

    /// The record of a row, unless nothing in it looks like a puzzle.
    pub(super) fn read(self, row: &str) -> Option<Reading> {
        let Some(field) = fields(row, self.separator).nth(self.column) else { return read_line(row) };
        read_line(field).or_else(|| read_line(row).map(|_| read_cells(field, 0)))
    }
}
