//! Cells in text: what is a puzzle, and what is a damaged one. All forms share these rules.

pub(super) mod answer;
pub(super) mod cause;
pub(super) mod columns;
pub(super) mod lines;
pub(super) mod notations;
pub(super) mod numbers;
pub(super) mod solution;

use crate::solver::Puzzle;
use cause::{Cause, Reading};
use notations::{read_candidate_lists, read_hodoku, read_saved_game};
use solution::{FEWEST_GIVENS, drop_solutions, is_full, lone_digits};

pub(super) const CELLS: usize = 81;
const MARKS: usize = 729;
const BETWEEN_WORDS: fn(char) -> bool = |c| c.is_whitespace() || ",;:|#=\"'[](){}<>/&".contains(c);

pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || ".-_*xX?".contains(c)
}

/// The cell that a program means by a word such as `null` or `3.0`. Any other word stays as it is.
pub(super) fn cell_word(word: &str) -> &str {
    let is_zeros = |text: &str| text.bytes().all(|byte| byte == b'0');
    let whole = word.split_once('.').and_then(|(whole, rest)| {
        let (fraction, power) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
        (is_zeros(fraction) && is_zeros(power.trim_start_matches('+'))).then_some(whole)
    });
    match whole.unwrap_or(word) {
        "None" | "null" | "NULL" | "nil" | "-1" => ".",
        digit if matches!(digit.as_bytes(), [b'0'..=b'9']) => digit,
        _ => word,
    }
}

/// The [`cell_word`] of each. A few numbers such as `2.0` are ratings or ids, and stay.
fn cell_words<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Vec<&'a str> {
    let is_number = |word: &str| cell_word(word) != word && !word.starts_with(char::is_alphabetic);
    let are_cells = words.clone().filter(|word| is_number(word)).count() >= FEWEST_GIVENS;
    words.map(|word| if are_cells || !is_number(word) { cell_word(word) } else { word }).collect()
}

/// The side of a 4×4 or 6×6 Sudoku, if the digits and blanks of `text` make one.
pub(super) fn smaller_size(text: &str) -> Option<usize> {
    let words = text.split(BETWEEN_WORDS).filter(|word| word.chars().all(is_cell) && !is_rule(word));
    let cells: String = words.collect();
    let is_within = |side: usize| cells.chars().filter_map(|c| c.to_digit(10)).all(|it| it as usize <= side);
    [4, 6].into_iter().find(|&side| cells.len() == side * side && is_within(side))
}

/// The digit of a cell, or a dot for any blank.
fn plain(c: char) -> char {
    if matches!(c, '1'..='9') { c } else { '.' }
}

/// A line such as `-----+-----`, drawn between rows or puzzles.
pub(super) fn is_rule(text: &str) -> bool {
    let drawn = |c: char| "-=+|:.'*_~ \t,;\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(drawn) && text.contains(['-', '=', '*', '─', '═', '━'])
}

/// Whether it lacks digits and dots, as a line of underscores does.
pub(super) fn is_ornament(text: &str) -> bool {
    !text.contains(|c: char| c == '.' || c.is_ascii_digit())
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
        cells += if field.is_empty() { "." } else { cell_word(field) };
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
    // HoDoKu puts a plus before each digit that was placed since the start.
    if count > CELLS && count - text.matches('+').count() == CELLS {
        return read_cells(&text.replace('+', ""), offset);
    }
    if count == 256 || count == 625 {
        return Err(Cause::Size(count.isqrt()));
    }
    // Among other blanks, a question mark is a digit that somebody could not make out.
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
    let length = word.chars().filter(|&c| c != '+').count();
    let is_drawn = is_rule(word) || (is_ornament(word) && !matches!(length, CELLS | MARKS));
    (large && !is_drawn)
        || (has_odd_blanks && cells > 16)
        || is_rounded(word)
        || (cells > 40 && cells * 10 >= length * 9 && !is_drawn)
}

/// A command-line argument as a puzzle, unless it does not look like one.
pub(crate) fn read_argument(text: &str) -> Option<Result<Puzzle, Cause>> {
    let text = text.trim();
    let is_drawn = text.len() > 40 && text.chars().all(is_cell);
    (is_drawn || resembles_puzzle(text)).then(|| read_cells(text, 0))
}

/// The record of a line that holds a whole puzzle, with any text around it.
pub(super) fn read_line(line: &str) -> Option<Reading> {
    if let Some(puzzle) = line.as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Some(Ok(puzzle));
    }
    // Only what a spreadsheet has rounded is so short.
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
        let others = read_separated(line, &Vec::from_iter(words));
        if others.is_none() && !found.is_empty() && lone_digits(line) >= FEWEST_GIVENS {
            return Some(Err(Cause::OnlySolution));
        }
        found.extend(others);
    }
    choose(found)
}

/// The record of a line that has these readings.
fn choose(mut found: Vec<Reading>) -> Option<Reading> {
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
    if let Some(reading) = read_candidate_lists(words) {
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
