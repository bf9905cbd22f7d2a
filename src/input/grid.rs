//! Puzzles drawn over nine lines.

use super::parse::{Cause, Reading, is_cell, plain, read_cells};

/// The cells of one line: a character each, or several candidates.
pub(super) type Row = Vec<String>;

/// The cells of a line that has nothing but cells and separators.
pub(super) fn read_row(line: &str) -> Option<Row> {
    let is_bar = |c: char| "|!:│║┃[]{}\"".contains(c);
    let line = line.replace(is_bar, " ");
    if !line.chars().all(|c| is_cell(c) || c.is_whitespace() || ",;".contains(c)) {
        return None;
    }
    let fields: Vec<_> = line.split([',', ';', '\t']).map(str::trim).collect();
    if fields.len() == 9 && fields.iter().all(|field| field.len() <= 1) {
        return Some(
            fields.iter().map(|field| field.chars().map(plain).next().unwrap_or('.').into()).collect(),
        );
    }
    let words: Vec<_> = line.split(|c| !is_cell(c)).filter(|word| !word.is_empty()).collect();
    if words.len() == 9 {
        return Some(words.iter().map(|word| word.chars().map(plain).collect()).collect());
    }
    Some(words.concat().chars().map(|c| plain(c).into()).collect())
}

/// Reads the rows of one grid.
pub(super) fn read_grid(rows: &[Row]) -> Reading {
    if rows.len() != 9 {
        return Err(Cause::Rows(rows.len()));
    }
    if let Some(place) = rows.iter().position(|row| row.len() != 9) {
        return Err(Cause::Row { row: place + 1, cells: rows[place].len() });
    }
    let cells = rows.concat();
    if cells.iter().all(|cell| cell.len() == 1) {
        return read_cells(&cells.concat(), 0);
    }
    let mark = |cell: &str, digit| if cell == "." || cell.contains(digit) { digit } else { '.' };
    let marks: String =
        cells.iter().flat_map(|cell| ('1'..='9').map(move |digit| mark(cell, digit))).collect();
    read_cells(&marks, 0)
}
