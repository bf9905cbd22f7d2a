//! Reads text that should be one puzzle and nothing else, and names the likeliest cause if it is not.

use super::cause::{Cause, Reading};
use super::cells::{CELLS, MARKS, is_cell, is_ornament, is_rule, other_size};
use crate::solver::Puzzle;

/// Reads text that should be one puzzle and nothing else. `offset` is the number of bytes before it on its line, for
/// the column in an error.
pub(in crate::input) fn read_cells(text: &str, offset: usize) -> Reading {
    if let Some(puzzle) = text.as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Ok(puzzle);
    }
    let count = text.chars().count();
    if is_rounded(text) {
        return Err(Cause::Number);
    }
    // HoDoKu puts a plus before each digit that was placed since the start.
    if count > CELLS && count - text.matches('+').count() == CELLS {
        return read_cells(&text.replace('+', ""), offset);
    }
    if let Some(side) = other_size(text).or([256, 625].contains(&count).then(|| count.isqrt())) {
        return Err(Cause::Size(side));
    }
    // If the puzzle has other blanks too, a question mark is a digit that somebody could not make out.
    let is_doubt = |c: char| c == '?' && text.contains(|other| !matches!(other, '?' | '1'..='9'));
    if let Some((place, found)) =
        text.char_indices().find(|&(_, c)| !is_cell(c) || (count == CELLS && is_doubt(c)))
    {
        return Err(Cause::Character { found, column: offset + place + 1 });
    }
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match count {
        CELLS | MARKS => {
            let cells: String = text.chars().map(plain).collect();
            cells.parse::<Puzzle>().map_err(|error| Cause::Marks(error.to_string()))
        }

        17..60 if digits && !text.contains('0') => Err(Cause::BlanksLost(count)),
        60..CELLS if digits && !text.starts_with('0') => Err(Cause::LeadingZeros(count)),
        _ => Err(Cause::Length(count)),
    }
}

/// Whether the text is a number such as `4.3E+80`, which is what a spreadsheet makes of 81 digits.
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
    let mut strays = word.chars().filter(|&c| !is_cell(c));
    let has_odd_blanks =
        word.chars().count() == CELLS && strays.next().is_some_and(|first| strays.all(|c| c == first));
    let length = word.chars().filter(|&c| c != '+').count();
    let is_drawn = is_rule(word) || (is_ornament(word) && !matches!(length, CELLS | MARKS));
    (large && !is_drawn)
        || (has_odd_blanks && cells > 16)
        || is_rounded(word)
        || (cells > 40 && cells * 10 >= length * 9 && !is_drawn)
}

/// The digit of a cell, or a dot for any blank.
fn plain(c: char) -> char {
    if matches!(c, '1'..='9') { c } else { '.' }
}
