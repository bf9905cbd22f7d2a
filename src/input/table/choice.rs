//! Which of a table's columns holds the puzzle, and which are kept.

use crate::input::error::Refusal;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::Cause;
use crate::input::parse::columns::{ambiguous, missing, names_puzzle, names_solution};
use crate::input::parse::solution::{
    FEWEST_GIVENS, drop_solutions, is_full, keep_named, lone_digits, prefer,
};
use crate::input::parse::{CELLS, read_line, read_spread};

pub(in crate::input) struct Choice {
    pub column: usize,
    /// Whether each cell has a column of its own, from `column` on.
    pub is_spread: bool,
    pub kept: Vec<usize>,
}

impl Choice {
    /// Chooses the columns from the `values` of one row and the `names` of the columns, which may be empty. Returns
    /// `None` if no column holds a puzzle.
    pub(in crate::input) fn among(
        names: &[String],
        values: &[String],
        options: &ReadOptions,
    ) -> Result<Option<Self>, Refusal> {
        let find = |name: &String| {
            let numbered = name.parse::<usize>().ok().filter(|number| (1..=values.len()).contains(number));
            let named = names.iter().position(|it| it == name);
            let named =
                named.or_else(|| names.iter().position(|it| it.to_lowercase() == name.to_lowercase()));
            // In a file of records, the column `kept.id` can still be called `id`.
            let as_kept = || names.iter().position(|it| it.strip_prefix("kept.") == Some(name));
            named.or(numbered.map(|number| number - 1)).or_else(as_kept).ok_or_else(|| missing(name, names))
        };
        let kept = options.keep.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let found = match (&options.column, spread_columns(names, values)) {
            (Some(name), _) => {
                let column = find(name)?;
                Some((column, values.len() >= column + CELLS && values[column].len() <= 1))
            }
            (None, Some(first)) => Some((first, true)),
            (None, None) => {
                let answer = options.answer_place().and_then(|place| kept.get(place)).copied();
                puzzle_column(names, values, answer)?.map(|column| (column, false))
            }
        };
        Ok(found.map(|(column, is_spread)| Self { column, is_spread, kept }))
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

/// The column that holds the puzzle. Of the columns whose value looks like one, and whose name is not that of a
/// solution, it prefers those named as the puzzle, then those that are not a full grid, and then any but the `answer`
/// column. If two sound puzzles remain, the user must choose.
fn puzzle_column(
    names: &[String],
    values: &[String],
    answer: Option<usize>,
) -> Result<Option<usize>, Refusal> {
    let name = |column: usize| names.get(column).cloned().unwrap_or_else(|| (column + 1).to_string());
    let read = |(column, value): (usize, &String)| Some((column, name(column), read_line(value)?));
    let mut columns: Vec<_> =
        values.iter().enumerate().filter_map(read).filter(|(_, name, _)| !names_solution(name)).collect();
    let is_named = keep_named(&mut columns, |(_, name, _)| name);
    drop_solutions(&mut columns, |(.., reading)| reading);
    prefer(&mut columns, |&(column, ..)| Some(column) != answer);
    let has_unread =
        values.iter().any(|value| lone_digits(value) >= FEWEST_GIVENS && read_line(value).is_none());
    match &columns[..] {
        [(_, name, Ok(grid)), ..] if is_full(grid) && has_unread && !is_named => {
            Err(format!("the column {name:?}: {}", Cause::OnlySolution).into())
        }
        [(_, first, Ok(_)), (_, second, Ok(_)), ..] => Err(ambiguous(first, second)),
        [(.., Err(_)), (column, _, Ok(_)), ..] | [(column, ..), ..] => Ok(Some(*column)),
        [] => Ok(names.iter().position(|name| names_puzzle(name))),
    }
}
