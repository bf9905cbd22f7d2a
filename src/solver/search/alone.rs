//! Depth-first search on one puzzle, without lanes: singles on its [`Bands`], and guesses in cells.

use super::{Count, Doubt, exact};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Bands, Cell, Cells, Position, Puzzle};
use crate::solver::simd::{Vector, vectorized};

/// Guesses after which a puzzle goes to the exact counter. Hardly any proper puzzle needs as many, but branching on
/// cells alone can take for ever on a sparse grid.
const GUESS_LIMIT: u32 = 4000;

/// Counts the solutions of `position`, up to two.
pub(crate) fn count<V: Vector>(position: &Position) -> Result<Count, Stopped> {
    search::<V>(&Bands::unswept(position), false).map_or_else(|| exact::count(position), Ok)
}

pub(super) fn solve<V: Vector>(puzzle: &Puzzle) -> Result<Count, Stopped> {
    search::<V>(&Bands::unswept_start(puzzle), false).map_or_else(|| exact::count(&Position::new(puzzle)), Ok)
}

pub(super) fn has_several<V: Vector>(puzzle: &Puzzle, doubt: Doubt) -> Result<bool, Stopped> {
    let Some((cell, digit)) = doubt else { return Ok(solve::<V>(puzzle)? == Count::Several) };
    let mut others = Position::new(puzzle);
    others.remove(digit, cell.alone());
    let count = search::<V>(&Bands::unswept(&others), true).map_or_else(|| exact::count(&others), Ok)?;
    Ok(count != Count::None)
}

/// `None` if it takes too many guesses. With `one_is_enough`, it stops at the first solution.
fn search<V: Vector>(start: &Bands, one_is_enough: bool) -> Option<Count> {
    vectorized!(V, || {
        let mut bands = *start;
        let mut untried = Vec::new();
        let mut found = Count::None;
        let mut guesses = 0;
        loop {
            if bands.settle() {
                let position = bands.position();
                if let Some(cell) = cell_to_guess(&position) {
                    guesses += 1;
                    if guesses > GUESS_LIMIT {
                        return None;
                    }
                    for digit in position.digits(cell) {
                        untried.push(bands.supposing(cell, digit));
                    }
                } else if found != Count::None {
                    return Some(Count::Several);
                } else if one_is_enough {
                    return Some(Count::One(position));
                } else {
                    found = Count::One(position);
                }
            }
            let Some(next) = untried.pop() else { return Some(found) };
            bands = next;
        }
    })
}

/// Of the open cells with the fewest candidates, the one that sees most open cells, so that a guess does much.
#[inline(always)]
fn cell_to_guess(position: &Position) -> Option<Cell> {
    let [open, _, over_two, over_three] = position.cells_with_more_than();
    let fewest =
        [open - over_two, open - over_three, open].into_iter().find(|&cells| cells != Cells::NONE)?;
    let mut best = 0;
    fewest.for_each(|cell| best = best.max((cell.peers() & open).len() << 8 | cell.index()));
    Some(Cell::new(best % 256))
}
