//! Tells puzzles from their solutions. A full grid beside a puzzle is its solution, and not a record of its own.

use super::cause::Reading;
use super::columns::names_puzzle;

use crate::solver::{Cell, Puzzle};

/// No puzzle with one solution has fewer givens. So text with this many [lone digits](lone_digits) may be a puzzle in
/// an unknown form.
pub(in crate::input) const FEWEST_GIVENS: usize = 17;

#[inline]
pub(in crate::input) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.cells().is_some_and(|cells| !cells.iter().fold(false, |has_blank, &cell| has_blank | (cell == 0)))
}

/// Whether the full grid agrees with all that is written in `puzzle`. A puzzle with under [`FEWEST_GIVENS`] written
/// cells does not count, since an unrelated grid could fit it.
pub(in crate::input) fn solves(full: &Puzzle, puzzle: &Puzzle) -> bool {
    let written = || Cell::all().filter(|&cell| (1..9).contains(&puzzle.named(cell).len()));
    written().count() >= FEWEST_GIVENS
        && written().all(|cell| full.given(cell).is_some_and(|digit| puzzle.named(cell).contains(digit)))
}

/// The number of digits from 1 to 9 that touch no other digit.
pub(in crate::input) fn lone_digits(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|&number| number.len() == 1 && number != "0").count()
}

/// Of the values in one row or object, keeps those that are named as the puzzle. Returns whether any is.
pub(in crate::input) fn keep_named<T>(found: &mut Vec<T>, name: impl Fn(&T) -> &str) -> bool {
    prefer(found, |item| names_puzzle(name(item)))
}

/// Drops the full grids among the values of one line, row or object, unless all values are full grids. So a solution
/// is never taken for the puzzle, even where the puzzle is damaged.
pub(in crate::input) fn drop_solutions<T>(found: &mut Vec<T>, reading: impl Fn(&T) -> &Reading) {
    prefer(found, |item| !reading(item).as_ref().is_ok_and(is_full));
}

/// If any item `is_better`, drops all that are not. Returns whether any is.
pub(in crate::input) fn prefer<T>(found: &mut Vec<T>, is_better: impl Fn(&T) -> bool) -> bool {
    let has_better = found.iter().any(&is_better);
    found.retain(|item| !has_better || is_better(item));
    has_better
}
