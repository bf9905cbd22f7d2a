//! Random full grids.

use fastrand::Rng;

use crate::solver::grid::{Cell, Cells, Puzzle};
use crate::solver::isomorph::{Isomorphism, permutation};

pub(crate) fn random_grid(rng: &mut Rng) -> [u8; 81] {
    let mut grid = [0; 81];
    fill_from(0, &mut grid, &mut [Cells::NONE; 9], rng);
    // Filling in row order treats rows and columns differently. An isomorph evens that out.
    *Isomorphism::random(rng).apply(&Puzzle::from_cells(grid)).cells().expect("givens stay givens")
}

/// Fills the cells from `index` on by backtracking. `taken` holds each digit's cells so far.
fn fill_from(index: usize, grid: &mut [u8; 81], taken: &mut [Cells; 9], rng: &mut Rng) -> bool {
    if index == 81 {
        return true;
    }
    let cell = Cell::new(index);
    for digit in permutation::<9>(rng) {
        if !taken[digit].meets(cell.peers()) {
            taken[digit] |= cell.alone();
            grid[index] = digit as u8 + 1;
            if fill_from(index + 1, grid, taken, rng) {
                return true;
            }
            taken[digit] -= cell.alone();
        }
    }
    false
}
