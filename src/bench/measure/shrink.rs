//! Makes a puzzle simpler for as long as a program still fails on it in the same way.

use std::io;
use std::time::{Duration, Instant};

use super::failures::Examinee;
use super::session::Session;
use crate::bench::stored::FailureKind;
use crate::solver::grid::Cell;
use crate::solver::{Puzzle, Solutions, solve};

const ALLOWANCE: Duration = Duration::from_secs(20);

/// Fills in blanks from a solution, or takes clues from a puzzle that has none: first many at a time, and in the end one
/// by one. The puzzle keeps having one solution, several or none. Returns `None` if it does not fail on its own.
pub(super) fn simplest(
    session: &Session,
    examinee: &mut Examinee,
    puzzle: &Puzzle,
    kind: FailureKind,
    usual: Duration,
) -> io::Result<Option<Puzzle>> {
    let whole_limit = examinee.limit;
    let hasty_limit = if kind == FailureKind::Hang { examinee.short_limit(usual) } else { whole_limit };
    let mut fails = |puzzle: &Puzzle, limit| examinee.fails_on(session, puzzle, kind, limit);
    let Some(mut best) = puzzle.to_bytes() else { return Ok(Some(puzzle.clone())) };
    if !fails(puzzle, hasty_limit)? {
        return Ok(None);
    }
    let start = Instant::now();
    let solutions = std::mem::discriminant(&solve(puzzle));
    let goal = any_solution(best).unwrap_or([0; 81]);
    let mut step = 81;
    while step > 0 {
        let before = best;
        for cells in Vec::from_iter((0..81).filter(|&cell| best[cell] != goal[cell])).chunks(step) {
            let mut simpler = best;
            cells.iter().for_each(|&cell| simpler[cell] = goal[cell]);
            let candidate = Puzzle::from_cells(simpler);
            if start.elapsed() < ALLOWANCE
                && std::mem::discriminant(&solve(&candidate)) == solutions
                && fails(&candidate, hasty_limit)?
            {
                best = simpler;
            }
        }
        step = if step > 1 { step / 2 } else { usize::from(best != before) };
    }
    // Under the short limit, a puzzle that is merely slow passes for one that hangs.
    let best = Puzzle::from_cells(best);
    Ok(Some(if hasty_limit == whole_limit || fails(&best, whole_limit)? { best } else { puzzle.clone() }))
}

fn any_solution(mut cells: [u8; 81]) -> Option<[u8; 81]> {
    for cell in Cell::all().map(Cell::index) {
        match solve(&Puzzle::from_cells(cells)) {
            Solutions::None => return None,
            Solutions::One(solution) => return solution.to_bytes(),
            Solutions::Several if cells[cell] == 0 => {
                let has_one = |&digit: &u8| {
                    let mut tried = cells;
                    tried[cell] = digit;
                    solve(&Puzzle::from_cells(tried)) != Solutions::None
                };
                cells[cell] = (1..=9).find(has_one)?;
            }
            Solutions::Several => {}
        }
    }
    Some(cells)
}
