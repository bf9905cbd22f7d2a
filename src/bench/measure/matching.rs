//! Tells which puzzle each part of a solver's output belongs to.
//!
//! A solver may print nothing for some puzzles, and several lines for others. So the right solutions are matched first,
//! in order. What was printed between two of them is then shared out among the puzzles between them.

use std::collections::HashMap;
use std::ops::Range;

use super::printed::Printed;
use crate::solver::grid::Cell;
use crate::solver::{Puzzle, Solutions};

/// How many puzzles ahead a grid that is no puzzle's only solution is tried.
const LOOK_AHEAD: usize = 256;

pub(super) struct Matcher<'a> {
    pub puzzles: &'a [Puzzle],
    pub solutions: &'a [Solutions],
    pub printed: &'a [Printed],
}

impl Matcher<'_> {
    /// For each puzzle, the places of its output.
    pub(super) fn answers(&self) -> Vec<Vec<usize>> {
        let mut answers = vec![Vec::new(); self.puzzles.len()];
        let mut next = (0, 0);
        for (place, at) in self.right_solutions() {
            self.share_out(next.0..place, next.1..at, &mut answers);
            answers[place].push(at);
            next = (place + 1, at + 1);
        }
        self.share_out(next.0..self.puzzles.len(), next.1..self.printed.len(), &mut answers);
        answers
    }

    /// Pairs of a puzzle's place and that of a grid which solves it. Both rise.
    fn right_solutions(&self) -> Vec<(usize, usize)> {
        let mut by_solution = HashMap::<&Puzzle, Vec<usize>>::new();
        for (place, solutions) in self.solutions.iter().enumerate() {
            solutions.only().into_iter().for_each(|only| by_solution.entry(only).or_default().push(place));
        }
        // The first puzzle from `start` on that has the grid as its only solution.
        let unique = |grid: &Puzzle, start: usize| {
            by_solution.get(grid).and_then(|all| all.get(all.partition_point(|&it| it < start)).copied())
        };
        // That, and the first before it that has the grid among several.
        let solved_by = |grid: &Puzzle, start: usize| {
            let unique = unique(grid, start);
            let mut before = (start..unique.unwrap_or(self.puzzles.len())).take(LOOK_AHEAD);
            (
                unique,
                before.find(|&it| {
                    self.solutions[it] == Solutions::Several && completes(grid, &self.puzzles[it])
                }),
            )
        };
        let grids =
            Vec::from_iter(self.printed.iter().enumerate().filter_map(|(at, it)| Some((at, it.grid()?))));
        let mut pairs = Vec::new();
        let mut start = 0;
        for (number, (at, grid)) in grids.iter().enumerate() {
            let following = || grids[number + 1..].iter().take(LOOK_AHEAD).map(|(_, grid)| grid);
            let place = match solved_by(grid, start) {
                // The puzzle with several may have got no answer. It has only if the grid is printed again.
                (Some(unique), Some(_)) if !following().any(|it| it == grid) => Some(unique),
                (unique, several) => several.or(unique),
            };
            // A stale or early grid may solve a puzzle far ahead. The next right one then solves a puzzle before that.
            let is_stray = |place: usize| {
                place > start && following().find_map(|it| unique(it, start)).is_some_and(|it| it < place)
            };
            if let Some(place) = place.filter(|&place| !is_stray(place)) {
                pairs.push((place, *at));
                start = place + 1;
            }
        }
        pairs
    }

    /// Gives the output at `ats` to the puzzles at `places`, none of which has a right solution in it.
    fn share_out(&self, places: Range<usize>, ats: Range<usize>, answers: &mut [Vec<usize>]) {
        let previous = places.start.checked_sub(1);
        // Further solutions of the puzzle before are its own.
        let is_further = |&at: &usize| {
            let solves = |place: usize| {
                self.printed[at].grid().is_some_and(|grid| completes(&grid, &self.puzzles[place]))
            };
            previous.is_some_and(|place| {
                solves(place)
                    && (self.solutions[place] == Solutions::Several || self.puzzles[place].clues() == 81)
            })
        };
        let ats = Vec::from_iter(ats.filter(|at| !is_further(at)));
        if ats.len() == places.len() {
            return places.zip(ats).for_each(|(place, at)| answers[place].push(at));
        }
        let mut start = places.start;
        for at in ats {
            let printed = &self.printed[at];
            let is_echo = || {
                (start..self.puzzles.len())
                    .take(2)
                    .any(|place| place >= places.end && echoes(printed, &self.puzzles[place]))
            };
            let place = match printed.cells.is_empty() {
                // Other text can be placed only if one puzzle is in question.
                true => (places.len() == 1).then_some(places.start),
                false if is_echo() => None,
                false => {
                    let likeness = |place: usize| {
                        (likeness(&printed.cells, &self.puzzles[place]), std::cmp::Reverse(place))
                    };
                    let place = (start..places.end).take(LOOK_AHEAD).max_by_key(|&place| likeness(place));
                    start = place
                        .map_or(start, |place| place + usize::from(!echoes(printed, &self.puzzles[place])));
                    // A grid that no puzzle is left for is the mistake of the last one before it.
                    place.or(printed.grid().map(|_| places.end.saturating_sub(1)))
                }
            };
            place.and_then(|place| answers.get_mut(place)).into_iter().for_each(|own| own.push(at));
        }
    }
}

/// The percentage of a puzzle's givens that some cells have too, counted from either end in case a cell is missing.
fn likeness(cells: &[u8], puzzle: &Puzzle) -> usize {
    let has = |at: Option<usize>, digit: u8| at.and_then(|at| cells.get(at)) == Some(&(b'0' + digit));
    let givens = Cell::all().filter_map(|cell| Some((cell.index(), puzzle.given(cell)?.value())));
    let kept =
        givens.filter(|&(at, digit)| has(Some(at), digit) || has((at + cells.len()).checked_sub(81), digit));
    100 * kept.count() / usize::from(puzzle.clues().max(1))
}

pub(super) fn echoes(printed: &Printed, puzzle: &Puzzle) -> bool {
    printed.cells == puzzle.to_string().as_bytes()
}

/// Whether `grid` is a solution of `puzzle`, by the rules alone.
pub(super) fn completes(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let keeps = |cell| match puzzle.named(cell) {
        named if named.is_empty() => puzzle.cells().is_some(),
        named => !(named & grid.named(cell)).is_empty(),
    };
    Cell::all().all(keeps) && grid.clues() == 81 && grid.clash().is_none()
}
