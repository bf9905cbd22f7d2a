//! One line of a grid.

use crate::input::parse::cause::{Cause, Reading};
use crate::input::parse::columns::names_puzzle;
use crate::input::parse::is_cell;
use crate::solver::Puzzle;
use crate::solver::grid::Digits;

pub(super) struct GridRow {
    pub line: u64,
    /// The digits written in each cell.
    pub cells: Vec<Digits>,
    pub kind: RowKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Plain,
    WithDashes,
    /// A rule, unless the grid has dashes for blanks.
    OnlyDashes,
    /// A spreadsheet's row, or its gap between grids.
    EmptyFields,
    Misspelt(char),
}

fn is_bar(c: char) -> bool {
    "|!:[]{}()\"'".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

fn digits(cell: &str) -> Digits {
    // Programs write this for a blank.
    if cell == "-1" {
        return Digits::NONE;
    }
    Digits(cell.chars().filter_map(|c| c.to_digit(10)).fold(0, |set, value| set | 1 << value >> 1))
}

impl GridRow {
    /// The cells of a line that has only cells and separators, and perhaps one stray letter or field.
    pub(super) fn read(line: u64, text: &str) -> Option<Self> {
        let mut strays =
            text.chars().filter(|&c| !is_cell(c) && !is_bar(c) && !c.is_whitespace() && !",;".contains(c));
        let (stray, second) = (strays.next(), strays.next());
        if second.is_some() || stray.is_some_and(|c| !c.is_alphabetic()) {
            return Self::with_stray_field(line, text, stray?);
        }
        let cells = fields(text).filter(|fields| !fields.iter().any(|field| field.contains(' ')));
        let cells = cells.unwrap_or_else(|| {
            let words = text.split(|c: char| is_bar(c) || c.is_whitespace() || ",;".contains(c));
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            let are_marks = words.len() > 6 && words.iter().all(|word| word.len() <= 9);
            if are_marks {
                words
            } else {
                words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
            }
        });
        let kind = match stray {
            Some(letter) => RowKind::Misspelt(letter),
            None if cells.iter().all(|cell| cell.is_empty()) => RowKind::EmptyFields,
            None if cells.iter().all(|cell| cell.chars().all(|c| c == '-')) => RowKind::OnlyDashes,
            None if text.contains('-') => RowKind::WithDashes,
            None => RowKind::Plain,
        };
        Some(Self { line, cells: cells.into_iter().map(digits).collect(), kind })
    }

    /// Eight cells and something like `NaN` are a damaged row, unless they are a table's header.
    fn with_stray_field(line: u64, text: &str, stray: char) -> Option<Self> {
        let fields = fields(text).filter(|fields| !fields.iter().any(|field| names_puzzle(field)))?;
        let cells = fields.iter().filter(|field| field.len() == 1 && field.chars().all(is_cell));
        (cells.count() == 8).then(|| Self {
            line,
            cells: vec![Digits::NONE; 9],
            kind: RowKind::Misspelt(stray),
        })
    }
}

/// The nine fields of a row in which a blank is an empty field.
fn fields(text: &str) -> Option<Vec<&str>> {
    let between_bars = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
    let (text, separators) = between_bars.map_or((text, &[',', ';', '\t'][..]), |text| (text, &['|'][..]));
    let mut fields: Vec<_> = text
        .split(separators)
        .map(|field| field.trim_matches(|c: char| is_bar(c) || c.is_whitespace()))
        .collect();
    while fields.len() > 9 && fields.last() == Some(&"") {
        fields.pop();
    }
    (fields.len() == 9).then_some(fields)
}

/// Reads nine rows. If any cell has several digits, they are pencil marks.
pub(super) fn read_grid(rows: &[GridRow]) -> Reading {
    let mut marks = [Digits::NONE; 81];
    for (index, (row, marks)) in rows.iter().zip(marks.chunks_mut(9)).enumerate() {
        match (row.kind, row.cells.len()) {
            (RowKind::Misspelt(found), _) => return Err(Cause::RowCharacter { row: index + 1, found }),
            (_, 9) => marks.copy_from_slice(&row.cells),
            _ if rows.iter().all(|row| row.cells.iter().all(|cell| cell.len() == 1)) => {
                return Err(Cause::BlanksLost(rows.iter().map(|row| row.cells.len()).sum()));
            }
            (_, cells) => return Err(Cause::RowLength { row: index + 1, cells }),
        }
    }
    if marks.iter().any(|digits| digits.len() > 1) {
        return Ok(Puzzle::from_marks(
            marks.map(|digits| if digits.is_empty() { Digits::ALL } else { digits }),
        ));
    }
    Ok(Puzzle::from_cells(marks.map(|digits| digits.first().map_or(0, |digit| digit.value()))))
}
