//! The fewest cells that, filled in from the solution, let singles finish.

use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{Bands, Cells, Puzzle};
use crate::solver::simd::native::natively;

/// The size of the smallest backdoor, or `limit` if that is less.
pub(crate) fn size(puzzle: &Puzzle, solution: &Puzzle, limit: u32) -> Result<u32, Stopped> {
    let mut bands = Bands::unswept_start(puzzle);
    natively!(|| bands.settle());
    if bands.is_full() {
        return Ok(0);
    }
    let mut timer = Timer::default();
    for size in 1..limit {
        if has_backdoor(&bands, solution, Cells::ALL, size, &mut timer)? {
            return Ok(size);
        }
    }
    Ok(limit)
}

/// Whether filling in up to `size` of these cells lets singles finish.
fn has_backdoor(
    start: &Bands,
    solution: &Puzzle,
    cells: Cells,
    size: u32,
    timer: &mut Timer,
) -> Result<bool, Stopped> {
    natively!(|| {
        let mut cells = cells & start.open();
        while let Some(cell) = cells.first() {
            timer.step()?;
            let mut bands = solution.given(cell).map_or(*start, |digit| start.supposing(cell, digit));
            bands.settle();
            // Skip the cells that singles have just filled: none of them can achieve more than this cell.
            cells &= bands.open();
            if bands.is_full() || size > 1 && has_backdoor(&bands, solution, cells, size - 1, timer)? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}
