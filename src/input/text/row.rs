//! One line of a grid.

use std::borrow::Cow;

use crate::input::parse::cause::{Cause, Reading};
use crate::input::parse::choice::names_puzzle;
use crate::input::parse::notations::{digits, from_written, is_annotated_list};
use crate::input::parse::numbers::read_listed;
use crate::input::parse::{cell_word, is_cell};
use crate::solver::grid::Digits;
use crate::solver::{Puzzle, Solutions, solve};

/// The characters that can be either a blank or part of a rule.
const DASHES: [char; 2] = ['-', '*'];

#[derive(Default)]
pub(super) struct GridRow {
    pub line: u64,
    /// The digits written in each cell.
    pub cells: Vec<Digits>,
    pub kind: RowKind,
    pub is_labelled: bool,
    /// The text of each cell, if they may be numbers with an offset.
    numbers: Vec<String>,
    question_marks: usize,
    /// The digits in every field, if the row is from a spreadsheet that is wider than a grid.
    fields: Vec<Digits>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum RowKind {
    #[default]
    Plain,
    /// A row in which some blanks are [`DASHES`].
    WithDashes,
    /// A rule, unless the grid has dashes for blanks.
    OnlyDashes,
    /// Nine empty fields: in a spreadsheet, either a row without givens or the gap between two grids.
    EmptyFields,
    /// A row with this stray character in it.
    Misspelt(char),
}

fn is_bar(c: char) -> bool {
    "|!:[]{}()\"'".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// The rest of a row after its label, such as `A`, `R1`, `Row 1:` or the dash of a list's item, if it has one.
fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "|*".contains(c));
    let numbered = ["Row", "row", "R", "r"].iter().find_map(|name| {
        text.strip_prefix(name)?.trim_start_matches(' ').strip_prefix(|c: char| c.is_ascii_digit())
    });
    let lettered = || text.strip_prefix(|c: char| matches!(c.to_ascii_uppercase(), 'A'..='K' | '-'));
    let rest = numbered.or_else(lettered)?.trim_start_matches(['*', ')']);
    rest.starts_with([' ', '\t', '|', ':', ',', ';'])
        .then(|| rest.strip_prefix([':', ',', ';', '\t']).unwrap_or(rest))
}

/// Replaces each word such as `None` or `3.0` by the plain cell that it stands for.
fn with_plain_cells(text: &str) -> Cow<'_, str> {
    if !(text.contains(char::is_alphabetic) || text.contains("-1") || text.contains(".0")) {
        return text.into();
    }
    let is_between = |c: char| is_bar(c) || c.is_whitespace() || ",;".contains(c);
    let pieces = text.split_inclusive(is_between).map(|piece| {
        let word = piece.trim_end_matches(is_between);
        (word, &piece[word.len()..])
    });
    // Only where the cells are set apart is `-1` a blank. In a compact row it is two cells.
    let is_spread = fields(text).is_some() || pieces.clone().filter(|(word, _)| !word.is_empty()).count() > 6;
    pieces.flat_map(|(word, end)| [if is_spread { cell_word(word) } else { word }, end]).collect()
}

impl GridRow {
    /// The cells of a line that has only cells and separators, and perhaps one stray letter or field.
    pub(super) fn read(line: u64, text: &str) -> Option<Self> {
        let is_sound = |row: &Self| row.cells.len() == 9 && !matches!(row.kind, RowKind::Misspelt(_));
        let whole = Self::unlabelled(line, text);
        let labelled = after_label(text).filter(|_| !whole.as_ref().is_some_and(is_sound));
        let labelled = labelled.and_then(|rest| Self::unlabelled(line, rest)).filter(is_sound);
        labelled.map(|row| Self { is_labelled: true, ..row }).or(whole)
    }

    fn unlabelled(line: u64, text: &str) -> Option<Self> {
        // TeX's sudoku package ends each row with a full stop.
        let text = text
            .trim_end()
            .strip_suffix('.')
            .filter(|rest| rest.ends_with('|') && rest.matches('|').count() == 10)
            .unwrap_or(text);
        let text = &with_plain_cells(text);
        let is_annotated =
            text.contains(|c: char| !is_cell(c) && (c.is_alphabetic() || "#@^+%$&~".contains(c)));
        is_annotated.then(|| Self::annotated(line, text)).flatten().or_else(|| Self::plain(line, text))
    }

    pub(super) fn drop_label(&mut self) {
        self.cells.remove(0);
        self.numbers.drain(..self.numbers.len().min(1));
        self.is_labelled = true;
    }

    /// Reads a row of nine lists of candidates, and ignores the [annotations](is_annotated_list) on them.
    pub(super) fn annotated(line: u64, text: &str) -> Option<Self> {
        let words =
            text.split(|c: char| c.is_whitespace() || "|!:\"│║".contains(c)).filter(|word| !word.is_empty());
        let words = Vec::from_iter(words.take(10));
        let is_marks = words.iter().any(|word| digits(word).len() > 1 || word.starts_with('u'));
        (words.len() == 9 && is_marks && words.iter().all(|word| is_annotated_list(word))).then(|| Self {
            line,
            cells: words.into_iter().map(digits).collect(),
            ..Self::default()
        })
    }

    fn plain(line: u64, text: &str) -> Option<Self> {
        let mut strays =
            text.chars().filter(|&c| !is_cell(c) && !is_bar(c) && !c.is_whitespace() && !",;".contains(c));
        let stray = strays.next();
        let second = strays.next();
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
            None if cells.iter().all(|cell| cell.chars().all(|c| DASHES.contains(&c))) => RowKind::OnlyDashes,
            None if text.contains(DASHES) => RowKind::WithDashes,
            None => RowKind::Plain,
        };
        // Only a row with a 10 or with several 1s shows an offset, but the others of its grid have it too.
        let may_have_offset = text.len() > 16 && !cells.contains(&"0") && !text.contains('.');
        let numbers = cells.iter().filter(|_| may_have_offset).map(|&cell| cell.into()).collect();
        let question_marks = text.matches('?').count();
        let fields = Some(all_fields(text)).filter(|all| all.len() > 9 && self::fields(text).is_some());
        let fields = fields.into_iter().flatten().map(digits).collect();
        Some(Self {
            line,
            cells: cells.into_iter().map(digits).collect(),
            kind,
            is_labelled: false,
            numbers,
            question_marks,
            fields,
        })
    }

    /// Reads eight cells and one field such as `NaN` as a damaged row, unless the line is a table's header.
    fn with_stray_field(line: u64, text: &str, stray: char) -> Option<Self> {
        let fields = fields(text).filter(|fields| !fields.iter().any(|field| names_puzzle(field)))?;
        let cells = fields.iter().filter(|field| field.len() == 1 && field.chars().all(is_cell));
        (cells.count() == 8).then(|| Self {
            line,
            cells: vec![Digits::NONE; 9],
            kind: RowKind::Misspelt(stray),
            ..Self::default()
        })
    }
}

fn all_fields(text: &str) -> Vec<&str> {
    let between_bars = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
    let (text, separators) = between_bars.map_or((text, &[',', ';', '\t'][..]), |text| (text, &['|'][..]));
    text.split(separators).map(|field| field.trim_matches(|c: char| is_bar(c) || c.is_whitespace())).collect()
}

/// The nine fields of a row in which a blank is an empty field. Any others must be empty.
fn fields(text: &str) -> Option<Vec<&str>> {
    let all = all_fields(text);
    let end = all.iter().rposition(|field| !field.is_empty()).map_or(9, |last| 9.max(last + 1));
    let nine = all.get(end - 9..end)?;
    all[..end - 9].iter().all(|field| field.is_empty()).then(|| nine.into())
}

/// The puzzle in nine rows of numbers, if they have an offset.
pub(super) fn in_numbers(rows: &[GridRow], offset: u8) -> Option<Reading> {
    read_listed(&Vec::from_iter(rows.iter().flat_map(|row| &row.numbers)), offset)
}

/// The puzzle in nine rows, or why they do not make one.
pub(super) fn read_grid(rows: &[GridRow]) -> Reading {
    let mut marks = [Digits::NONE; 81];
    for (index, (row, marks)) in rows.iter().zip(marks.chunks_mut(9)).enumerate() {
        match (row.kind, row.cells.len()) {
            (RowKind::Misspelt(found), _) => return Err(Cause::RowCharacter { row: index + 1, found }),
            (_, 9) => marks.copy_from_slice(&row.cells),
            (_, ..9) if rows.iter().all(|row| row.cells.iter().all(|cell| cell.len() == 1)) => {
                return Err(Cause::BlanksLost(rows.iter().map(|row| row.cells.len()).sum()));
            }
            (_, cells) => return Err(Cause::RowLength { row: index + 1, cells }),
        }
    }
    // Question marks are blanks only if the grid has no other blanks.
    let blanks = || marks.iter().filter(|digits| digits.is_empty()).count();
    match rows.iter().position(|row| row.question_marks > 0) {
        Some(index) if rows.iter().map(|row| row.question_marks).sum::<usize>() != blanks() => {
            Err(Cause::RowCharacter { row: index + 1, found: '?' })
        }
        _ if rows.iter().all(|row| row.fields.is_empty()) => Ok(from_written(marks)),
        _ => within_margins(rows),
    }
}

/// The puzzle in rows that have empty fields beside them. An empty column at its edge looks like those, and is told
/// from them by the puzzle's having one solution.
fn within_margins(rows: &[GridRow]) -> Reading {
    let rows =
        Vec::from_iter(rows.iter().map(|row| if row.fields.is_empty() { &row.cells } else { &row.fields }));
    let digits_at = |row: usize, column: usize| rows[row].get(column).copied().unwrap_or(Digits::NONE);
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(9);
    let used =
        Vec::from_iter((0..width).filter(|&column| (0..9).any(|row| !digits_at(row, column).is_empty())));
    let [first, last] = [used.first(), used.last()].map(|column| column.copied().unwrap_or(0));
    let from = |left: usize| from_written(std::array::from_fn(|cell| digits_at(cell / 9, left + cell % 9)));
    let grids = Vec::from_iter((last.saturating_sub(8)..=first.min(width - 9)).map(from));
    let is_proper = |grid: &&Puzzle| grids.len() == 1 || matches!(solve(grid), Solutions::One(_));
    grids
        .iter()
        .find(is_proper)
        .or(grids.first())
        .cloned()
        .ok_or(Cause::RowLength { row: 1, cells: last + 1 - first })
}
