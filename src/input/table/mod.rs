//! Lists with columns: which one holds the puzzle, and which are kept.

mod fields;

use super::batch::Batch;
use super::parse::cause::Reading;
use super::parse::columns::{ambiguous, choose_a_column, missing, names_puzzle, names_solution};
use super::parse::solution::{drop_solutions, is_full, keep_named};
use super::parse::{CELLS, read_cells, read_line, read_spread};
use super::{ReadOptions, Refusal};
use crate::solver::Puzzle;
use fields::fields;

#[derive(Clone)]
pub(super) struct TableReader {
    separator: u8,
    column: usize,
    /// Whether each cell has a column of its own, from `column` on.
    is_spread: bool,
    width: usize,
    /// Empty without a header.
    names: Vec<String>,
    kept: Vec<usize>,
}

fn texts(row: &str, separator: u8) -> Vec<String> {
    fields(row.as_bytes(), separator).map(|field| field.text().trim().to_owned()).collect()
}

impl TableReader {
    /// The table, if any, of which `row` is the first with a puzzle. Its header is one of `titles`, whose place
    /// is returned too.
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
            titles.iter().rposition(|title| fits(texts(title, separator)))
        };
        let splits = |&separator: &u8| texts(row, separator).len() > 1;
        let separators = || b"\t;,|".iter().copied().filter(splits);
        let is_asked = options.column.is_some() || !options.keep.is_empty();
        let separator = separators().find(|&separator| header_for(separator).is_some()).or_else(|| {
            let spaces = Some(b' ').filter(splits);
            separators().max_by_key(|&separator| texts(row, separator).len()).or(spaces).filter(|_| is_asked)
        });
        let Some(separator) = separator.or(Some(b',').filter(|comma| !splits(comma))) else {
            return Ok(None);
        };
        let header = header_for(separator);
        if header.is_none() && !is_asked {
            return Ok(None);
        }

        let (names, values) =
            (header.map_or(Vec::new(), |place| texts(titles[place], separator)), texts(row, separator));
        let find = |name: &String| {
            let numbered = name.parse::<usize>().ok().filter(|number| (1..=values.len()).contains(number));
            let named = names.iter().position(|it| it == name);
            let named =
                named.or_else(|| names.iter().position(|it| it.to_lowercase() == name.to_lowercase()));
            named.or(numbered.map(|number| number - 1)).ok_or_else(|| missing(name, &names))
        };
        let kept = options.keep.iter().map(find).collect::<Result<_, _>>()?;
        let (column, is_spread) = match (&options.column, spread_columns(&names, &values)) {
            (Some(name), _) => find(name)
                .map(|column| (column, values.len() >= column + CELLS && values[column].len() <= 1))?,
            (None, Some(first)) => (first, true),
            (None, None) => match puzzle_column(&names, &values)? {
                Some(column) => (column, false),
                None if is_asked => return Err(choose_a_column("no column holds the puzzle")),
                None => return Ok(None),
            },
        };
        Ok(Some((Self { separator, column, is_spread, width: values.len(), names, kept }, header)))
    }

    /// The puzzle of a sound row in the usual spelling.
    #[inline]
    pub(super) fn read_usual(&self, row: &[u8]) -> Option<Puzzle> {
        let cells = fields(row, self.separator).nth(self.column)?.bytes.try_into().ok()?;
        Puzzle::from_line(cells).filter(|_| !self.is_spread && !self.is_unfinished(row))
    }

    /// Whether a quoted field goes on in the next line.
    #[inline]
    pub(super) fn is_unfinished(&self, row: &[u8]) -> bool {
        memchr::memchr(b'"', row).is_some() && fields(row, self.separator).any(|field| field.is_open)
    }

    /// The record of a row. Text that is not a row of this table has none.
    pub(super) fn read(&self, row: &str) -> Option<Reading> {
        let values = texts(row, self.separator);
        if values == self.names || values.iter().all(String::is_empty) {
            return None;
        }
        if self.is_spread {
            return Some(read_spread(values.iter().skip(self.column).take(CELLS)))
                .filter(|_| values.len() > CELLS / 2);
        }
        let value = values.get(self.column).map_or("", String::as_str);
        // A title that a spreadsheet has padded with empty fields is not a row.
        let is_row =
            values.len() >= self.width && values.iter().filter(|value| !value.is_empty()).count() > 1;
        let is_footer =
            ["total", "sum", "mean", "average"].iter().any(|word| values[0].to_lowercase().starts_with(word));
        match (read_line(value), read_line(row)) {
            (Some(reading), _) => Some(reading),
            (None, Some(Ok(puzzle))) if values.len() == 1 => Some(Ok(puzzle)),
            (None, elsewhere) => {
                ((is_row && !is_footer) || elsewhere.is_some()).then(|| read_cells(value, 0))
            }
        }
    }

    /// Gives the batch's last record its kept values.
    #[inline]
    pub(super) fn keep(&self, row: &[u8], batch: &mut Batch) {
        batch.keep(self.kept.iter().map(|&column| Some(fields(row, self.separator).nth(column)?.text())));
    }
}

/// The first of 81 columns that are named alike, such as `r1c1` to `r9c9`, and do not hold a solution.
fn spread_columns(names: &[String], values: &[String]) -> Option<usize> {
    let shape = |name: &String| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_puzzle = |&first: &usize| {
        let run = &names[first..first + CELLS];
        let starts_run =
            first == 0 || shape(&names[first - 1]) != shape(&run[0]) || names[first - 1].is_empty();
        let is_alike = run.iter().all(|name| !name.is_empty() && shape(name) == shape(&run[0]));
        let is_solution = || read_spread(values.iter().skip(first).take(CELLS)).is_ok_and(|it| is_full(&it));
        starts_run && is_alike && !names_solution(&run[0]) && (names.len() < 2 * CELLS || !is_solution())
    };
    (0..(names.len() + 1).saturating_sub(CELLS)).find(is_puzzle)
}

fn puzzle_column(names: &[String], values: &[String]) -> Result<Option<usize>, Refusal> {
    let name = |column: usize| names.get(column).cloned().unwrap_or_else(|| (column + 1).to_string());
    let read = |(column, value): (usize, &String)| Some((column, name(column), read_line(value)?));
    let mut columns: Vec<_> =
        values.iter().enumerate().filter_map(read).filter(|(_, name, _)| !names_solution(name)).collect();
    keep_named(&mut columns, |(_, name, _)| name);
    drop_solutions(&mut columns, |(.., reading)| reading);
    match &columns[..] {
        [(_, first, Ok(_)), (_, second, Ok(_)), ..] => Err(ambiguous(first, second)),
        [(.., Err(_)), (column, _, Ok(_)), ..] | [(column, ..), ..] => Ok(Some(*column)),
        [] => Ok(names.iter().position(|name| names_puzzle(name))),
    }
}
