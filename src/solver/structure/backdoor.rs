//! The fewest cells that, filled in from the solution, let singles finish.

use crate::solver::allowance::{Allowance, Timer};
use crate::solver::grid::{Bands, Cells, Puzzle};
use crate::solver::simd::native::natively;

/// Or `limit`, if that is less.
pub(crate) fn size(puzzle: &Puzzle, solution: &Puzzle, limit: u32) -> u32 {
    let (mut bands, mut timer) = (Bands::unswept_start(puzzle), Timer::default());
    natively!(|| bands.settle());
    let mut opens =
        |size| bands.is_full() || size > 0 && opens(&bands, solution, Cells::ALL, size, &mut timer);
    (0..limit).find(|&size| opens(size) || Allowance::is_spent()).unwrap_or(limit)
}

/// Whether up to `size` of these cells do.
fn opens(start: &Bands, solution: &Puzzle, cells: Cells, size: u32, timer: &mut Timer) -> bool {
    natively!(|| {
        let mut cells = cells & start.open();
        while let Some(cell) = cells.first().filter(|_| !timer.is_up_after_a_step()) {
            let mut bands = solution.given(cell).map_or(*start, |digit| start.supposing(cell, digit));
            bands.settle();
            // A cell that this one fills can do no more than this one does.
            cells &= bands.open();
            if bands.is_full() || size > 1 && opens(&bands, solution, cells, size - 1, timer) {
                return true;
            }
        }
        false
    })
}
