//! The ways in which particular programs write a whole puzzle as one value.

use super::bare::read_cells;
use super::cause::{Cause, Reading};
use super::cells::{BETWEEN_WORDS, CELLS, is_cell, is_rule};
use crate::solver::grid::{Digits, Position};
use crate::solver::{Cell, Puzzle};

/// Reads HoDoKu's `:code:digits:grid:deleted:…`, or only `grid:deleted`. The fields after `deleted` are the result of a
/// step, and not part of the puzzle.
pub(super) fn read_hodoku(line: &str) -> Option<Reading> {
    let is_code = |part: &str| part.get(..4).is_some_and(|code| code.bytes().all(|it| it.is_ascii_digit()));
    let parts = Vec::from_iter(line.split(':'));
    let is_grid = |part: &str| part.len() > CELLS / 2 && !part.contains(char::is_whitespace);
    let is_line = |parts: &&[&str]| {
        !parts[0].ends_with(char::is_alphanumeric)
            && is_code(parts[1])
            && parts[2].len() < 10
            && is_grid(parts[3])
    };
    let read = |grid: &str| read_cells(grid, grid.as_ptr().addr() - line.as_ptr().addr());
    if let Some(&[_, _, _, grid, deleted]) = parts.windows(5).find(is_line) {
        return Some(
            read(grid).and_then(|it| if deleted.trim().is_empty() { Ok(it) } else { without(&it, deleted) }),
        );
    }
    parts.windows(2).find_map(|pair| {
        let grid = pair[0].rsplit(BETWEEN_WORDS).next().filter(|grid| is_grid(grid))?;
        let puzzle = read(grid).ok()?;
        let deleted = pair[1].split(|c: char| !c.is_alphanumeric() && !" .".contains(c)).next()?;
        let is_triple = |word: &&str| word.len() == 3 && word.bytes().all(|it| it.is_ascii_digit());
        let triples = Vec::from_iter(deleted.split_whitespace().take_while(is_triple));
        // One number may as well be a rating or an id, unless the grid is in HoDoKu's own notation.
        (triples.len() > usize::from(!grid.contains('+'))).then(|| without(&puzzle, &triples.join(" ")))
    })
}

/// The pencil marks of `puzzle` less the `deleted` ones, each written as its digit, row and column.
fn without(puzzle: &Puzzle, deleted: &str) -> Reading {
    let read = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            Ok((Cell::new(usize::from((row - b'1') * 9 + column - b'1')), digit - b'0'))
        }
        _ => Err(Cause::Deleted(word.chars().take(20).collect())),
    };
    let deleted = deleted.split_whitespace().map(read).collect::<Result<Vec<_>, _>>()?;
    let start = Position::new(puzzle);
    Ok(Puzzle::from_pencil_marks(|cell, digit| {
        start.digits(cell).contains(digit) && !deleted.contains(&(cell, digit.value()))
    }))
}

/// OpenSudoku's saved game: a version, and for each cell its value, its notes and whether it is editable. The
/// cells that are not editable are the puzzle.
pub(super) fn read_saved_game(text: &str) -> Option<Reading> {
    let (_, cells) = text.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let values = Vec::from_iter(cells.trim().strip_suffix('|')?.split('|'));
    let width = values.len() / CELLS;
    if width < 3 || values.len() != width * CELLS {
        return Some(Err(Cause::SavedGame(values.len())));
    }
    let givens = values.chunks(width).map(|cell| if cell[width - 1] == "0" { cell[0] } else { "." });
    Some(read_cells(&givens.collect::<String>(), 0))
}

/// Reads pencil marks that are written as one word for each cell, which lists that cell's candidates.
pub(super) fn read_candidate_lists(words: &[&str]) -> Option<Reading> {
    let is_plain =
        |word: &&str| word.chars().all(is_cell) && (word.len() == 1 || digits(word).len() == word.len());
    let words = Vec::from_iter(words.iter().copied().filter(|word| word.len() == 1 || !is_rule(word)));
    let is_marks = |run: &&[&str]| run.len() > 60 && run.iter().filter(|word| word.len() > 1).count() > 9;
    let mut run = words.split(|word| !is_plain(word) && !is_annotated_list(word)).find(is_marks)?;
    // A name such as `p12` beside the cells looks like a cell with a label.
    while run.len() > CELLS
        && let [first, rest @ ..] = run
        && !is_plain(first)
    {
        run = rest;
    }
    while run.len() > CELLS
        && let [rest @ .., last] = run
        && !is_plain(last)
    {
        run = rest;
    }
    let marks = <&[&str; CELLS]>::try_from(run).map_err(|_| Cause::Length(run.len()));
    Some(marks.map(|marks| from_written(marks.map(digits))))
}

/// Whether a word lists a cell's candidates, perhaps with annotations: the signs and letters with which forum posts
/// point out a cell, or the `u` that SudoCue puts before a digit that the player has placed.
pub(in crate::input) fn is_annotated_list(word: &str) -> bool {
    let is_annotation = |c: char| "*#@^+%$&~-".contains(c) || (c.is_ascii_alphabetic() && !is_cell(c));
    let listed = word.chars().filter(|&c| !is_annotation(c)).count();
    listed > 0 && digits(word).len() == listed && word.len() <= listed + 3
}

/// The digits that are written in a cell.
pub(in crate::input) fn digits(cell: &str) -> Digits {
    Digits(cell.chars().filter_map(|c| c.to_digit(10)).fold(0, |set, value| set | 1 << value >> 1))
}

/// The puzzle with these digits written in its cells. If any cell has several, all are pencil marks, and an empty
/// cell allows every digit.
pub(in crate::input) fn from_written(cells: [Digits; CELLS]) -> Puzzle {
    if cells.iter().any(|digits| digits.len() > 1) {
        return Puzzle::from_marks(cells.map(|digits| if digits.is_empty() { Digits::ALL } else { digits }));
    }
    Puzzle::from_cells(cells.map(|digits| digits.first().map_or(0, |digit| digit.value())))
}
