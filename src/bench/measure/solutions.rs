//! Finds the solutions in what a solver printed, and checks them.

use std::io::{self, BufRead, Read};

use crate::bench::stored::{FailureKind, SolverFailure};
use crate::solver::grid::Cell;
use crate::solver::{Puzzle, Solutions};

/// How far ahead to look for the next puzzle with one solution. It bounds the work on a list that has few.
const LOOK_AHEAD: usize = 256;

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 1 << 16;

/// The first `most` full grids in a text: 81 digits on one line, or nine lines of nine digits with spaces and rules.
pub(super) fn printed_grids(mut text: impl BufRead, most: usize) -> io::Result<Vec<Puzzle>> {
    let is_digit = |byte: &u8| matches!(byte, b'1'..=b'9');
    let is_decoration = |byte: &u8| b" \t\r\n,;|+-=[]".contains(byte) || !byte.is_ascii();
    let grid_of = |digits: &[u8]| Puzzle::from_line(digits.try_into().ok()?);
    let mut grids = Vec::new();
    let mut rows = Vec::new();
    let mut line = Vec::new();
    while grids.len() < most && text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        // Take the last grid of the line, since the puzzle may be echoed before it.
        if let Some(grid) = line.rsplit(|byte| !is_digit(byte)).find_map(grid_of) {
            grids.push(grid);
            rows.clear();
        } else if line.iter().all(|byte| is_digit(byte) || is_decoration(byte)) {
            let before = rows.len();
            rows.extend(line.iter().copied().filter(is_digit));
            if ![0, 9, 81].contains(&(rows.len() - before)) || rows.len() >= 81 {
                grids.extend(grid_of(&rows));
                rows.clear();
            }
        } else {
            rows.clear();
        }
        line.clear();
    }
    Ok(grids)
}

/// Checks the `grids` that a solver printed. Each puzzle with one solution must have that solution among them, in
/// order. A puzzle with several solutions may have any of them, or none.
///
/// `locate` names a puzzle by its index, for messages.
pub(super) fn check_grids(
    puzzles: &[Puzzle],
    solutions: &[Solutions],
    mut grids: &[Puzzle],
    locate: impl Fn(usize) -> String,
) -> Result<(), SolverFailure> {
    for (place, (puzzle, expected)) in puzzles.iter().zip(solutions).enumerate() {
        match expected {
            Solutions::None => {}
            Solutions::Several => {
                // If the grid also solves the next puzzle that has one solution, it is that puzzle's answer, unless
                // it is printed twice.
                let next = solutions[place..].iter().take(LOOK_AHEAD).find_map(only);
                let is_spare = |grid| Some(grid) != next || grids.get(1) == next;
                if grids.first().is_some_and(|grid| completes(grid, puzzle) && is_spare(grid)) {
                    grids.split_off_first();
                }
            }
            Solutions::One(solution) => {
                let printed = grids.split_off_first();
                if printed == Some(solution) {
                    continue;
                }
                let is_later = |grid| solutions[place..].iter().any(|later| only(later) == Some(grid));
                let asked = format!("{}, given as {puzzle}", locate(place));
                return Err(match printed.filter(|grid| !is_later(grid)) {
                    Some(grid) => SolverFailure {
                        kind: FailureKind::WrongAnswer,
                        detail: format!("{grid} does not solve {asked}"),
                    },
                    None => SolverFailure {
                        kind: FailureKind::MissingAnswer,
                        detail: format!("no solution was printed in its turn for {asked}"),
                    },
                });
            }
        }
    }
    grids.first().map_or(Ok(()), |grid| {
        Err(SolverFailure {
            kind: FailureKind::WrongAnswer,
            detail: format!("{grid} answers none of the puzzles"),
        })
    })
}

fn only(solutions: &Solutions) -> Option<&Puzzle> {
    if let Solutions::One(solution) = solutions { Some(solution) } else { None }
}

/// Whether `grid` is a solution of `puzzle`, by the rules alone.
pub(super) fn completes(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let keeps = |cell| match puzzle.named(cell) {
        named if named.is_empty() => puzzle.cells().is_some(),
        named => !(named & grid.named(cell)).is_empty(),
    };
    grid.clues() == 81 && grid.clash().is_none() && Cell::all().all(keeps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classifier::solve_all;

    fn solved(seed: u64) -> (Puzzle, String) {
        let puzzle = Puzzle::random_minimal(seed);
        let Solutions::One(grid) = crate::solver::solve(&puzzle) else { unreachable!() };
        (puzzle, grid.to_string())
    }

    #[test]
    fn grids_are_found_in_the_usual_layouts() {
        let (puzzle, grid) = solved(1);
        let spaced = |digits: &str| digits.chars().map(|digit| format!(" {digit}")).collect::<String>();
        let row = |row: usize| [0, 3, 6].map(|at| spaced(&grid[row * 9 + at..][..3])).join(" |") + "\r\n";
        let ruled = [0, 3, 6].map(|top| (top..top + 3).map(row).collect::<String>()).join("---+---+---\n");
        let zeros = puzzle.to_string().replace('.', "0");
        for text in
            [grid.clone(), format!("1\n{zeros},{grid}\n"), format!("{puzzle}:1:{grid}"), ruled, spaced(&grid)]
        {
            let found =
                printed_grids(format!("solver 1.2\n{text}\n\n12 solved in 0.31 s\n").as_bytes(), 9).unwrap();
            assert_eq!(found, [grid.parse().unwrap()], "{text}");
        }
        assert_eq!(printed_grids(format!("{zeros}\n{grid}1\n").as_bytes(), 9).unwrap(), []);
    }

    #[test]
    fn wrong_and_missing_answers_are_told_apart() {
        let (first, one) = solved(1);
        let (last, two) = solved(2);
        let (_, other) = solved(3);
        let puzzles = [first, ".".repeat(81).parse().unwrap(), "1".repeat(81).parse().unwrap(), last];
        let check = |grids: &[&String]| {
            let grids: Vec<_> = grids.iter().map(|grid| grid.parse().unwrap()).collect();
            check_grids(&puzzles, &solve_all(&puzzles), &grids, |place| place.to_string())
                .err()
                .map(|it| it.kind)
        };
        assert_eq!(check(&[&one, &other, &two]), None);
        assert_eq!(check(&[&one, &two]), None);
        assert_eq!(check(&[&one, &other]), Some(FailureKind::MissingAnswer));
        assert_eq!(check(&[&two]), Some(FailureKind::MissingAnswer));
        assert_eq!(check(&[&other, &two]), Some(FailureKind::WrongAnswer));
        assert_eq!(check(&[&one, &"1".repeat(81), &two]), Some(FailureKind::WrongAnswer));
        assert_eq!(check(&[&one, &other, &two, &other]), Some(FailureKind::WrongAnswer));
    }
}
