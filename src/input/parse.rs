//! Cells in text: what is a puzzle, what is a damaged one, and why.

use super::lines::MAX_LINE_BYTES;
use crate::solver::Puzzle;

pub(super) const CELLS: usize = 81;
const MARKS: usize = 729;

/// A puzzle, or the cause for which it could not be read.
pub(super) type Reading = Result<Puzzle, Cause>;

/// Why a record is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the line has {0} cell{s} where 81 are needed (or 729 of pencil marks)", s = if *.0 == 1 { "" } else { "s" })]
    Length(usize),
    #[error("the line has {0} cells where 81 are needed: leading zeros may have been dropped")]
    LeadingZeros(usize),
    #[error("the puzzle has {0} cells where 81 are needed: the blanks may have been lost in pasting")]
    BlanksLost(usize),
    #[error("a spreadsheet stored the puzzle as a number and lost its digits; format the column as text")]
    Number,
    #[error("this looks like a {0}×{0} puzzle, and only 9×9 is supported")]
    Size(usize),
    #[error("the grid has {0} row{s} where 9 are needed", s = if *.0 == 1 { "" } else { "s" })]
    Rows(usize),
    #[error("row {row} of the grid has {cells} cells where 9 are needed")]
    Row { row: usize, cells: usize },
    #[error("{} at column {column} is not a cell (1 to 9, or . or 0 for a blank)", describe(*found))]
    Character { found: char, column: usize },
    #[error("the line has 729 characters but is not a pencil-mark puzzle: {0}")]
    Marks(String),
    #[error("the line holds several puzzles; choose one with --column")]
    Several,
    #[error("the line is not UTF-8 text: the file may be UTF-16, compressed or binary")]
    NotText,
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
}

fn describe(found: char) -> String {
    if found.is_alphabetic() { format!("the letter {found}") } else { format!("the character {found:?}") }
}

pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || ".-_*xX".contains(c)
}

/// The digit of a cell, or a dot for any blank.
pub(super) fn plain(c: char) -> char {
    if matches!(c, '1'..='9') { c } else { '.' }
}

/// A line such as `-----+-----`, drawn between rows or puzzles.
pub(super) fn is_rule(text: &str) -> bool {
    let drawn = |c: char| "-=+|:.'*_~ \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(drawn) && text.contains(['-', '=', '─', '═', '━'])
}

pub(super) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.cells().is_some_and(|cells| !cells.contains(&0))
}

/// Whether a column or key of this name holds solutions.
pub(super) fn names_solution(name: &str) -> bool {
    let name = name.to_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

pub(super) fn names_puzzle(name: &str) -> bool {
    ["puzzle", "puzzles", "quiz", "quizzes", "question"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// Reads text that should be one puzzle and nothing else. `offset` bytes precede it on its line.
pub(super) fn read_cells(text: &str, offset: usize) -> Reading {
    if let Some(puzzle) = text.as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Ok(puzzle);
    }
    let count = text.chars().count();
    if is_rounded(text) {
        return Err(Cause::Number);
    }
    if count == 256 || count == 625 {
        return Err(Cause::Size(count.isqrt()));
    }
    if let Some((place, found)) = text.char_indices().find(|&(_, c)| !is_cell(c)) {
        return Err(Cause::Character { found, column: offset + place + 1 });
    }
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match count {
        CELLS | MARKS => {
            let cells: String = text.chars().map(plain).collect();
            cells.parse::<Puzzle>().map_err(|error| Cause::Marks(error.to_string()))
        }
        16 if !text.contains(['5', '6', '7', '8', '9']) => Err(Cause::Size(4)),
        17..60 if digits && !text.contains('0') => Err(Cause::BlanksLost(count)),
        60..CELLS if digits && !text.starts_with('0') => Err(Cause::LeadingZeros(count)),
        _ => Err(Cause::Length(count)),
    }
}

/// A number such as `4.3E+80`.
fn is_rounded(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(digits, power)| {
        digits.replace(',', ".").parse::<f64>().is_ok()
            && power.starts_with('+')
            && matches!(power.parse(), Ok(50..=81))
    })
}

/// Whether a word is meant as a puzzle, sound or damaged.
pub(super) fn resembles_puzzle(word: &str) -> bool {
    let cells = word.chars().filter(|&c| is_cell(c)).count();
    let large = matches!(word.len(), 256 | 625) && cells > 80;
    large || is_rounded(word) || (cells > 40 && cells * 10 >= word.chars().count() * 9 && !is_rule(word))
}

/// The record of a line that holds a whole puzzle, with any text around it.
pub(super) fn read_line(line: &str) -> Option<Reading> {
    let words = || {
        line.split(|c: char| c.is_whitespace() || ",;:|#=\"'[](){}<>/".contains(c))
            .filter(|word| !word.is_empty())
    };
    let read = |word: &str| read_cells(word, word.as_ptr().addr() - line.as_ptr().addr());
    let mut found: Vec<_> = words().filter(|word| resembles_puzzle(word)).map(read).collect();
    if found.is_empty() {
        return read_separated(line, &words().collect::<Vec<_>>());
    }
    // A solution stands in neither for a puzzle nor for a damaged one.
    let solution = |reading: &Reading| reading.as_ref().is_ok_and(is_full);
    if !found.iter().all(solution) {
        found.retain(|reading| !solution(reading));
    }
    let mut sound = found.iter().flatten();
    match sound.next() {
        Some(first) if sound.any(|other| other != first && other.cells().is_some()) => {
            Some(Err(Cause::Several))
        }
        Some(first) => Some(Ok(first.clone())),
        None => found.into_iter().next(),
    }
}

/// A puzzle whose cells or rows are set apart.
fn read_separated(line: &str, words: &[&str]) -> Option<Reading> {
    if is_rule(line) {
        return None;
    }
    let fields: Vec<_> = line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])).collect();
    if fields.len() == CELLS && fields.iter().all(|field| field.len() <= 1 && field.chars().all(is_cell)) {
        let cells: String = fields.iter().map(|field| field.chars().next().unwrap_or('.')).collect();
        return Some(read_cells(&cells, 0));
    }
    let width = |word: &str| if word.chars().all(is_cell) { word.len() } else { 0 };
    let runs = words.chunk_by(|a, b| width(a) == width(b)).filter(|run| matches!(width(run[0]), 1 | 3 | 9));
    let cells = runs.map(<[&str]>::concat).find(|cells| cells.len() > 60)?;
    Some(read_cells(&cells, 0))
}
