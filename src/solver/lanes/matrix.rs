//! Subsets and fish: n rows of a 9 × 9 matrix of candidates that meet exactly n columns, which the other rows
//! then lose.
//!
//! | technique     | one matrix per  | rows   | columns |
//! | ------------- | --------------- | ------ | ------- |
//! | naked subset  | house           | cells  | digits  |
//! | hidden subset | house           | digits | cells   |
//! | fish          | digit, and side | lines  | lines   |
//!
//! A placed digit is alone in its row and its column, so it only has to be kept out of the n rows.

use super::houses::{count_nine, equals};
use super::row_sets::{Hits, PlaneMatrix, members};
use super::{Lanes, twins};
use crate::solver::catalogue::Matrices;
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::{Vector, vectorized};

/// The instances to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SetSearch {
    pub matrices: Matrices,
    pub size: usize,
    /// Matrices with fewer rows that have a spot are known to yield nothing.
    pub least_rows: usize,
    /// Whether all smaller sizes, down to singles, are known to yield nothing.
    pub is_smallest: bool,
}

/// The plane of an entry is the sum of its row's and its column's offsets.
pub(super) struct MatrixLayout {
    rows: [usize; 9],
    columns: [usize; 9],
}

impl MatrixLayout {
    #[inline(always)]
    fn new(matrices: Matrices, index: usize) -> Self {
        let steps = |first: usize, step: usize| std::array::from_fn(|index| first + index * step);
        let cells = HOUSE_CELLS[index].map(usize::from);
        let (rows, columns) = match matrices {
            Matrices::Naked => (cells, steps(0, 81)),
            Matrices::Hidden => (steps(0, 81), cells),
            Matrices::Fish if index.is_multiple_of(2) => (steps(index / 2 * 81, 9), steps(0, 1)),
            Matrices::Fish => (steps(index / 2 * 81, 1), steps(0, 9)),
        };
        Self { rows, columns }
    }

    #[inline(always)]
    pub(super) fn plane(&self, row: usize, column: usize) -> usize {
        self.rows[row] + self.columns[column]
    }
}

impl<V: Vector> Lanes<V> {
    /// Finds the instances in `lanes`; fish only on the first `boards` digits. [`Self::apply`] or
    /// [`Self::discard`] ends the sweep.
    pub(crate) fn find_sets(&mut self, sets: SetSearch, boards: usize, lanes: V) {
        let SetSearch { matrices, size, least_rows, is_smallest } = sets;
        vectorized!(V, || {
            let (mut matrix, mut hits) = ([[V::NONE; 9]; 9], Hits::new());
            for index in 0..if matrices == Matrices::Fish { 2 * boards } else { 27 } {
                let layout = MatrixLayout::new(matrices, index);
                let (mut occupied, mut fit, mut with_two) = ([V::NONE; 9], [V::NONE; 9], [V::NONE; 9]);
                let mut has_single = V::NONE;
                for row in 0..9 {
                    let mut open = V::NONE;
                    for column in 0..9 {
                        matrix[row][column] = self.planes[layout.plane(row, column)];
                    }
                    match matrices {
                        Matrices::Naked => open = self.planes[729 + layout.rows[row]],
                        Matrices::Hidden => {
                            for column in 0..9 {
                                open |= matrix[row][column] & self.planes[729 + layout.columns[column]];
                            }
                        }
                        // A row with one spot takes no part, but can lose it. Placed rows may count too.
                        Matrices::Fish => open = V::all_if(least_rows == size + 1),
                    }
                    let count = count_nine(&matrix[row]);
                    let several = count[1] | count[2] | count[3];
                    (occupied[row], with_two[row]) = (open | several, equals(count, 2));
                    fit[row] = if matrices == Matrices::Fish { several } else { occupied[row] };
                    has_single |= fit[row] & !several;
                }
                let mut lanes = lanes & at_least(count_nine(&occupied), least_rows);
                if size == 2 {
                    twins::find(&matrix, &with_two, lanes & !has_single, &layout, &mut self.removals);
                    lanes &= has_single;
                }
                if !lanes.any() {
                    continue;
                }
                for fit in &mut fit {
                    *fit &= lanes;
                }
                hits.find(&matrix, &fit, size, is_smallest);
                for (set, lanes) in hits.iter() {
                    self.note_removals(matrices, &layout, &matrix, set, lanes);
                }
            }
        });
    }

    #[inline(always)]
    fn note_removals(
        &mut self,
        matrices: Matrices,
        layout: &MatrixLayout,
        matrix: &PlaneMatrix<V>,
        set: u16,
        lanes: V,
    ) {
        let (mut once, mut twice, mut removes) = ([V::NONE; 9], [V::NONE; 9], V::NONE);
        for row in members(set) {
            for column in 0..9 {
                twice[column] |= once[column] & matrix[row][column];
                once[column] |= matrix[row][column];
            }
        }
        let mut thin = V::NONE;
        for column in 0..9 {
            thin |= once[column] & !twice[column];
        }
        for row in members(!set) {
            for column in 0..9 {
                removes |= once[column] & matrix[row][column];
            }
        }
        let lanes = lanes & removes & !(thin & V::all_if(matrices == Matrices::Fish));
        if lanes.any() {
            for row in members(!set) {
                for column in 0..9 {
                    let plane = layout.plane(row, column);
                    self.removals.add(plane, lanes & once[column] & matrix[row][column]);
                }
            }
        }
    }
}

#[inline(always)]
fn at_least<V: Vector>(bits: [V; 4], value: usize) -> V {
    let mut enough = V::ALL;
    for bit in 0..4 {
        enough = if value >> bit & 1 == 1 { bits[bit] & enough } else { bits[bit] | enough };
    }
    enough
}
