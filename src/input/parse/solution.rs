//! Tells puzzles from their solutions. A full grid beside a puzzle is its solution, and not a record of its own.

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

/// Whether a grid keeps most of the givens of `puzzle`, as even a poor attempt at it does.
pub(super) fn is_attempt(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let kept =
        Cell::all().filter(|&cell| puzzle.given(cell).is_some() && grid.given(cell) == puzzle.given(cell));
    3 * kept.count() >= 2 * usize::from(puzzle.clues())
}

/// The number of digits from 1 to 9 that touch no other digit.
pub(in crate::input) fn lone_digits(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|&number| number.len() == 1 && number != "0").count()
}
