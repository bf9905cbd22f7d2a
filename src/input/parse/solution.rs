//! A full grid beside a puzzle is its solution, and no record of its own.

use super::cause::Reading;
use super::columns::names_puzzle;
use crate::solver::Puzzle;

pub(in crate::input) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.cells().is_some_and(|cells| !cells.contains(&0))
}

/// Of the values in one row or object, keeps those that are named as the puzzle. Returns whether any is.
pub(in crate::input) fn keep_named<T>(found: &mut Vec<T>, name: impl Fn(&T) -> &str) -> bool {
    let is_named = |item: &T| names_puzzle(name(item));
    let has_named = found.iter().any(is_named);
    found.retain(|item| !has_named || is_named(item));
    has_named
}

/// Of the values in one line, row or object, drops the full grids unless they are all there is. A solution stands
/// in neither for a puzzle nor for a damaged one.
pub(in crate::input) fn drop_solutions<T>(found: &mut Vec<T>, reading: impl Fn(&T) -> &Reading) {
    let is_solution = |item: &T| reading(item).as_ref().is_ok_and(is_full);
    if !found.iter().all(is_solution) {
        found.retain(|item| !is_solution(item));
    }
}

/// The latest puzzle of a list. There a full grid may be a record, so it is a solution only if it fits.
#[derive(Default)]
pub(in crate::input) struct LatestPuzzle(Option<Puzzle>);

impl LatestPuzzle {
    /// Moves on to `next`, and tells whether that solves the puzzle before it.
    pub(in crate::input) fn is_solved_by_next(&mut self, next: &Reading) -> bool {
        let before = std::mem::replace(&mut self.0, next.clone().ok());
        let agree = |(full, givens): (&[u8; 81], &[u8; 81])| {
            givens.contains(&0) && full.iter().zip(givens).all(|(a, b)| *b == 0 || a == b)
        };
        let full = self.0.as_ref().filter(|next| is_full(next));
        full.and_then(Puzzle::cells).zip(before.as_ref().and_then(Puzzle::cells)).is_some_and(agree)
    }
}
