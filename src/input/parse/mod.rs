//! Cells in text: what is a puzzle, and what is a damaged one. All forms share these rules.

pub(super) mod cause;
pub(super) mod columns;
pub(super) mod lines;
pub(super) mod solution;

use crate::solver::Puzzle;
use cause::{Cause, Reading};
use solution::{drop_solutions, is_full};

pub(super) const CELLS: usize = 81;
const MARKS: usize = 729;
const BETWEEN_WORDS: fn(char) -> bool = |c| c.is_whitespace() || ",;:|#=\"'[](){}<>/&".contains(c);

pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || ".-_*xX".contains(c)
}

/// The digit of a cell, or a dot for any blank.
fn plain(c: char) -> char {
    if matches!(c, '1'..='9') { c } else { '.' }
}

/// A line such as `-----+-----`, drawn between rows or puzzles.
pub(super) fn is_rule(text: &str) -> bool {
    let drawn = |c: char| "-=+|:.'*_~ \t,;\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(drawn) && text.contains(['-', '=', '─', '═', '━'])
}

/// Where the line's first 81 cells start that are not a full grid.
pub(super) fn start_of_cells(line: &str) -> Option<usize> {
    let word = line.split(BETWEEN_WORDS).find(|word| word.len() == CELLS && word.contains(['.', '0']))?;
    Some(word.as_ptr().addr() - line.as_ptr().addr())
}

/// What [`read_line`] gives, quickly, if a puzzle in the usual spelling starts at `start` and no other can be
/// on the line.
#[inline]
pub(super) fn read_at(line: &[u8], start: usize) -> Option<Puzzle> {
    let (before, rest) = line.split_at_checked(start)?;
    let (cells, after) = rest.split_first_chunk()?;
    let puzzle = Puzzle::from_line(cells)?;
    if line.len() == CELLS {
        return Some(puzzle);
    }
    let is_apart = |byte: Option<&u8>| byte.is_none_or(|byte| b" \t,;|#\"".contains(byte));
    let is_harmless = |text: &[u8]| {
        // Too short for a puzzle, once a solution is taken out.
        text.len() < CELLS
            || (text.len() < 2 * CELLS
                && text[2..CELLS - 1].iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9')))
    };
    let is_comment = before.iter().any(|byte| b"#%/".contains(byte));
    let is_alone =
        is_apart(before.last()) && is_apart(after.first()) && is_harmless(before) && is_harmless(after);
    (is_alone && !is_comment && !is_full(&puzzle)).then_some(puzzle)
}

/// Reads one cell from each field. An empty field is a blank.
pub(super) fn read_spread(fields: impl Iterator<Item = impl AsRef<str>>) -> Reading {
    let mut cells = String::new();
    for field in fields {
        let field = field.as_ref();
        cells += if field.is_empty() { "." } else { field.strip_suffix(".0").unwrap_or(field) };
    }
    read_cells(&cells, 0)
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
fn resembles_puzzle(word: &str) -> bool {
    let cells = word.chars().filter(|&c| is_cell(c)).count();
    let large = matches!(word.len(), 256 | 625) && cells > 80;
    let mut strays = word.chars().filter(|&c| !is_cell(c));
    let has_odd_blanks =
        word.chars().count() == CELLS && strays.next().is_some_and(|first| strays.all(|c| c == first));
    large
        || (has_odd_blanks && cells > 16)
        || is_rounded(word)
        || (cells > 40 && cells * 10 >= word.chars().count() * 9 && !is_rule(word))
}

/// A command-line argument as a puzzle, unless it does not look like one.
pub(crate) fn read_argument(text: &str) -> Option<Result<Puzzle, Cause>> {
    let text = text.trim();
    let is_drawn = text.len() > 40 && text.chars().all(is_cell);
    (is_drawn || resembles_puzzle(text)).then(|| read_cells(text, 0))
}

/// The record of a line that holds a whole puzzle, with any text around it.
pub(super) fn read_line(line: &str) -> Option<Reading> {
    let words = || line.split(BETWEEN_WORDS).filter(|word| !word.is_empty());
    let read = |word: &str| read_cells(without_label(word), word.as_ptr().addr() - line.as_ptr().addr());
    let mut found: Vec<_> = words().filter(|word| resembles_puzzle(word)).map(read).collect();
    if found.is_empty() {
        return read_separated(line, &words().collect::<Vec<_>>());
    }
    drop_solutions(&mut found, |reading| reading);
    let mut sound = found.iter().flatten();
    match sound.next() {
        Some(first) if sound.any(|other| other != first && other.cells().is_some()) => {
            Some(Err(Cause::Several))
        }
        Some(first) => Some(Ok(first.clone())),
        None => found.into_iter().next(),
    }
}

/// Drops a word that follows 81 cells without a space, such as the `ED` of `ED=7.2`.
fn without_label(word: &str) -> &str {
    let is_label =
        |(_, rest): &(&str, &str)| rest.len() > 1 && rest.chars().all(|c| c.is_alphabetic() && !is_cell(c));
    word.split_at_checked(CELLS).filter(is_label).map_or(word, |(cells, _)| cells)
}

/// A puzzle whose cells or rows are set apart.
fn read_separated(line: &str, words: &[&str]) -> Option<Reading> {
    if is_rule(line) {
        return None;
    }
    let fields: Vec<_> = line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])).collect();
    let is_one_cell = |field: &&str| field.len() <= 1 && field.chars().all(is_cell);
    let in_fields = fields.chunk_by(|a, b| is_one_cell(a) == is_one_cell(b));
    let in_fields = in_fields.filter(|run| is_one_cell(&run[0]) && run.iter().any(|field| !field.is_empty()));
    let in_fields =
        in_fields.map(|run| run.iter().map(|field| field.chars().next().unwrap_or('.')).collect());
    let width = |word: &str| if word.chars().all(is_cell) { word.len() } else { 0 };
    let in_words =
        words.chunk_by(|a, b| width(a) == width(b)).filter(|run| matches!(width(run[0]), 1 | 3 | 9));
    // A row of pencil marks can have as many digits, but no dots or zeros.
    let is_marks = words.len() == 9
        && words.iter().all(|word| word.as_bytes().is_sorted() && !word.contains(['.', '0']));
    let runs: Vec<String> =
        in_words.map(<[&str]>::concat).chain(in_fields).filter(|cells| cells.len() > 60).collect();
    let cells = runs.iter().find(|cells| cells.len() % CELLS == 0).or(runs.first()).filter(|_| !is_marks)?;
    // A puzzle and its solution, in either order.
    if cells.len() == 2 * CELLS {
        return read_line(&format!("{} {}", &cells[..CELLS], &cells[CELLS..]));
    }
    Some(read_cells(cells, 0))
}
