//! Finds the puzzle in a line that may also hold other text, such as an id, a rating or the solution.

use super::bare::{read_cells, resembles_puzzle};
use super::cause::{Cause, Reading};
use super::cells::{BETWEEN_WORDS, CELLS, cell_word, is_cell, is_rule, other_size};
use super::notations::{read_candidate_lists, read_hodoku, read_saved_game};
use super::numbers::read_listed;
use super::solution::{FEWEST_GIVENS, is_full, lone_digits};
use crate::solver::Puzzle;

/// The byte offset of the line's first word of 81 characters that has a blank.
pub(in crate::input) fn start_of_cells(line: &str) -> Option<usize> {
    let word = line.split(BETWEEN_WORDS).find(|word| word.len() == CELLS && word.contains(['.', '0']))?;
    Some(word.as_ptr().addr() - line.as_ptr().addr())
}

/// The fast path of [`read_line`]: the puzzle, if 81 plain cells start at `start` and the rest of the line cannot
/// hold another puzzle. Otherwise `None`, and `read_line` must decide.
#[inline]
pub(in crate::input) fn read_at(line: &[u8], start: usize) -> Option<Puzzle> {
    let (before, rest) = line.split_at_checked(start)?;
    let (cells, after) = rest.split_first_chunk()?;
    let puzzle = Puzzle::from_line(cells)?;
    if line.len() == CELLS {
        return Some(puzzle);
    }
    let is_apart = |byte: Option<&u8>| byte.is_none_or(|byte| b" \t,;|#\"".contains(byte));
    let is_harmless = |text: &[u8]| {
        // The text is too short for a puzzle, or it is a solution and a rest that is too short for one.
        text.len() < CELLS
            || (text.len() < 2 * CELLS
                && text[2..CELLS - 1].iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9')))
    };
    let is_comment = before.iter().any(|byte| b"#%/".contains(byte));
    let is_alone =
        is_apart(before.last()) && is_apart(after.first()) && is_harmless(before) && is_harmless(after);
    (is_alone && !is_comment && !is_full(&puzzle)).then_some(puzzle)
}

/// The record of a line that holds a whole puzzle, sound or damaged, with any text around it. Returns `None` if
/// nothing in the line looks like a puzzle.
///
/// It tries the notations of particular programs, then each word that looks like a puzzle, and last cells that are
/// set apart. A solution beside the puzzle is ignored.
pub(in crate::input) fn read_line(line: &str, offset: u8) -> Option<Reading> {
    if let Some(puzzle) = line.as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Some(Ok(puzzle));
    }
    // So short a line holds a puzzle only if a spreadsheet has rounded it, as to `4.3E+80`.
    if line.len() <= CELLS / 2 && !line.contains('+') {
        return None;
    }
    if let Some(reading) = read_hodoku(line).or_else(|| read_saved_game(line)) {
        return Some(reading);
    }
    let words = line.split(BETWEEN_WORDS).filter(|word| !word.is_empty());
    let read = |word: &str| read_cells(without_label(word), word.as_ptr().addr() - line.as_ptr().addr());
    let mut found: Vec<_> = words.clone().filter(|word| resembles_puzzle(word)).map(read).collect();
    if found.iter().all(|reading| reading.as_ref().is_ok_and(is_full)) {
        let others = read_separated(line, &Vec::from_iter(words), offset);
        if others.is_none() && !found.is_empty() && lone_digits(line) >= FEWEST_GIVENS {
            return Some(Err(Cause::OnlySolution));
        }
        found.extend(others);
    }
    choose(found)
}

/// Like [`read_line`], for one value of a table or document, which may be a whole prompt.
pub(in crate::input) fn read_value(value: &str, offset: u8) -> Option<Reading> {
    match read_line(value, offset) {
        Some(Ok(puzzle)) => Some(Ok(puzzle)),
        Some(Err(Cause::Several)) => Some(Err(Cause::SeveralInValue)),
        other => other_size(value).map(|side| Err(Cause::Size(side))).or(other),
    }
}

/// Reads one cell from each of the first 81 fields. An empty field is a blank.
pub(in crate::input) fn read_spread(fields: impl Iterator<Item = impl AsRef<str>>, offset: u8) -> Reading {
    let fields = Vec::from_iter(fields.take(CELLS));
    let cells =
        fields.iter().map(|field| if field.as_ref().is_empty() { "." } else { cell_word(field.as_ref()) });
    read_listed(&fields, offset).unwrap_or_else(|| read_cells(&String::from_iter(cells), 0))
}

/// A command-line argument as a puzzle, unless it does not look like one.
pub(in crate::input) fn read_argument(text: &str) -> Option<Reading> {
    let text = text.trim();
    let is_drawn = text.len() > 40 && text.chars().all(is_cell);
    read_hodoku(text).or_else(|| (is_drawn || resembles_puzzle(text)).then(|| read_cells(text, 0)))
}

/// Chooses a line's record among the readings `found` in it. Full grids count only if there is nothing else, a sound
/// puzzle beats a damaged one, and two different puzzles are an error.
fn choose(mut found: Vec<Reading>) -> Option<Reading> {
    if !found.iter().all(|reading| reading.as_ref().is_ok_and(is_full)) {
        found.retain(|reading| !reading.as_ref().is_ok_and(is_full));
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

/// Drops what clings to 81 cells: Markdown's emphasis, a full stop, or a word such as the `ED` of `ED=7.2`.
fn without_label(word: &str) -> &str {
    let digits = word.trim_matches(['*', '_', '.']);
    let is_in_zeros = |cells: &&str| cells.contains('0') && cells.bytes().all(|byte| byte.is_ascii_digit());
    let bold = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    if let Some(cells) = Some(digits).filter(is_in_zeros).or(bold).filter(|cells| cells.len() == CELLS) {
        return cells;
    }
    let is_label =
        |(_, rest): &(&str, &str)| rest.len() > 1 && rest.chars().all(|c| c.is_alphabetic() && !is_cell(c));
    word.split_at_checked(CELLS).filter(is_label).map_or(word, |(cells, _)| cells)
}

/// Reads a puzzle whose cells, triples of cells or rows are set apart by spaces or separators. It joins consecutive
/// words of one width, or else consecutive fields of one cell, and takes a sequence of over 60 cells for a puzzle.
fn read_separated(line: &str, words: &[&str], offset: u8) -> Option<Reading> {
    if is_rule(line) {
        return None;
    }
    let is_number = |word: &&str| word.parse::<f64>().is_ok_and(|it| it <= f64::from(offset.max(1)) + 9.0);
    let runs = words.split(|word| !is_number(word)).filter(|run| run.len() >= CELLS);
    let grids = runs.flat_map(|run| run.chunks(if run.len() == 2 * CELLS { CELLS } else { run.len() }));
    let listed = choose(grids.filter_map(|grid| read_listed(grid, offset)).collect());
    if let Some(reading) = listed.or_else(|| read_candidate_lists(words)) {
        return Some(reading);
    }
    let words = cell_words(words.iter().copied());
    let fields = cell_words(line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])));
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
    let is_long = |cells: &String| cells.len() > 60 && !is_marks;
    let runs: [Vec<String>; 2] =
        [in_words.map(<[&str]>::concat).filter(is_long).collect(), in_fields.filter(is_long).collect()];
    let is_whole = |cells: &&String| cells.len().is_multiple_of(CELLS);
    let Some(whole) = runs.iter().find(|runs| runs.iter().any(|cells| is_whole(&cells))) else {
        return runs.iter().flatten().next().map(|cells| read_cells(cells, 0));
    };
    // Twice the cells are a puzzle and its solution, in either order.
    let halves = |cells: &String| if cells.len() == 2 * CELLS { CELLS } else { cells.len() };
    let grids = whole.iter().filter(is_whole).flat_map(|cells| {
        let (first, second) = cells.split_at(halves(cells));
        [first, second]
    });
    choose(grids.filter(|cells| !cells.is_empty()).map(|cells| read_cells(cells, 0)).collect())
}

/// Applies [`cell_word`] to each word. Numbers such as `2.0` are left as they are if there are only a few, since they
/// are then ratings or ids.
fn cell_words<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Vec<&'a str> {
    let is_number = |word: &str| cell_word(word) != word && !word.starts_with(char::is_alphabetic);
    let are_cells = words.clone().filter(|word| is_number(word)).count() >= FEWEST_GIVENS;
    words.map(|word| if are_cells || !is_number(word) { cell_word(word) } else { word }).collect()
}
