//! A puzzle on a given pattern, however sparse: digits change one at a time, while the solutions get fewer.

use std::array;

use fastrand::Rng;

use super::random_grid;
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cell, Cells, Position, Puzzle};
use crate::solver::search::exact;

/// Counting takes a microsecond for each solution.
const MOST_SOLUTIONS: u32 = 4000;
/// After so many changes a fresh start is likelier to succeed.
const CHANGES: usize = 2000;

/// One try, which may find nothing. It is out of time once it `is_late`.
pub(crate) fn puzzle_on(
    pattern: Cells,
    rng: &mut Rng,
    is_late: &dyn Fn() -> bool,
) -> Result<Option<Puzzle>, Stopped> {
    let cells = Vec::from_iter(pattern);
    let grid = random_grid(rng);
    let mut givens = array::from_fn(|at| grid[at] * u8::from(pattern.contains(Cell::new(at))));
    let count = |givens, limit| exact::count_up_to(&Position::new(&Puzzle::from_cells(givens)), limit);
    let mut solutions = count(givens, MOST_SOLUTIONS)?;
    for _ in 0..CHANGES {
        if solutions == 1 || cells.is_empty() {
            break;
        }
        if is_late() {
            return Err(Stopped::OutOfTime);
        }
        let mut changed = givens;
        changed[cells[rng.u32(..cells.len() as u32) as usize].index()] = rng.u8(1..=9);
        // Now and then it accepts more solutions, which leads out of a dead end.
        let percent = (0..4).fold(1, |most, _| rng.u32(1..=100).max(most));
        let accepted = (solutions * 100 / percent + 1).min(MOST_SOLUTIONS);
        let found = count(changed, (accepted + 1).min(MOST_SOLUTIONS))?;
        if (1..=accepted).contains(&found) && (found < MOST_SOLUTIONS || solutions == MOST_SOLUTIONS) {
            (givens, solutions) = (changed, found);
        }
    }
    Ok((solutions == 1).then(|| Puzzle::from_cells(givens)))
}
