//! [Subsets and fish](super::matrix) of a size below which no set has anything left to remove.
//!
//! Smaller sets, placed digits among them, are then cut off from the other rows, and two sets overlap only in those.
//! So it is enough to know which rows are in some set: their columns go from all other rows. If those rows outnumber
//! their columns, the puzzle has no solution, as the smaller techniques would go on to show.

use super::houses::{at_least, count_nine, equals, pick_first, several};
use super::matrix::{Layout, PlaneMatrix, families};
use super::{Lanes, SetSearch, boards};
use crate::solver::catalogue::Matrices;
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::{Vector, vectorized};

/// The rows that are in a set, and the columns that they meet.
struct Locked<V> {
    rows: [V; 9],
    columns: [V; 9],
}

impl<V: Vector> Lanes<V> {
    pub(super) fn sweep_every_house<const SIZE: usize>(&mut self, matrices: Matrices, lanes: V) -> V {
        vectorized!(V, || {
            let boards = boards(&mut self.planes).0;
            let mut matrix = [[V::NONE; 9]; 9];
            let mut fired = V::NONE;
            // A house removes a digit from a cell where both of these are set.
            let (by_digit, by_place) = self.scratch.as_chunks_mut::<9>().0.split_at_mut(27);
            for house in 0..27 {
                for (place, cell) in HOUSE_CELLS[house].into_iter().enumerate() {
                    for digit in 0..9 {
                        let (row, column) =
                            if matrices == Matrices::Naked { (place, digit) } else { (digit, place) };
                        matrix[row][column] = boards[digit][usize::from(cell)];
                    }
                }
                let locked = Locked::find::<SIZE, false>(&matrix, lanes);
                fired |= locked.overfull();
                let mut others = locked.rows;
                for row in &mut others {
                    *row = !*row;
                }
                (by_digit[house], by_place[house]) = if matrices == Matrices::Naked {
                    (locked.columns, others)
                } else {
                    (others, locked.columns)
                };
            }
            for board in boards.iter_mut() {
                // An empty cell is a contradiction that lasts.
                board[0] &= !fired;
            }
            for (row, column) in (0..81).map(|cell| (cell / 9, cell % 9)) {
                let block = 18 + row / 3 * 3 + column / 3;
                let cell = [
                    by_place[row][column],
                    by_place[9 + column][row],
                    by_place[block][row % 3 * 3 + column % 3],
                ];
                for (digit, board) in boards.iter_mut().enumerate() {
                    let mut struck = (cell[0] & by_digit[row][digit]) | (cell[2] & by_digit[block][digit]);
                    struck |= cell[1] & by_digit[9 + column][digit];
                    let spot = &mut board[9 * row + column];
                    (fired, *spot) = (fired | (*spot & struck), *spot & !struck);
                }
            }
            fired
        })
    }

    /// Where hidden singles, claiming and X-wings have nothing left to remove. The lanes are given by digit.
    pub(crate) fn sweep_simple_swordfish(&mut self, lanes: &[V; 9]) -> V {
        let sets = SetSearch { matrices: Matrices::Fish, size: 3, least_rows: 6, is_smallest: true };
        self.sweep_picked::<3, true>(sets, lanes)
    }

    /// Each lane picks from a group only the matrices that it needs. A `SIMPLE` fish has two spots in each row.
    pub(super) fn sweep_picked<const SIZE: usize, const SIMPLE: bool>(
        &mut self,
        sets: SetSearch,
        lanes: &[V; 9],
    ) -> V {
        let is_fish = sets.matrices == Matrices::Fish;
        vectorized!(V, || {
            let mut matrix = [[V::NONE; 9]; 9];
            for (index, group) in Layout::groups(sets.matrices).iter().enumerate() {
                // With twice as many rows as the size, a fish of the second side is the rest of one of the first.
                let is_mirrored = is_fish && !SIMPLE && index == 1 && sets.least_rows == 2 * SIZE;
                let mut pending = *lanes;
                for (place, pending) in pending.iter_mut().enumerate() {
                    let open =
                        if is_fish { self.open_rows(place) } else { self.open_cells(9 * index + place) };
                    *pending &= at_least(count_nine(&open), sets.least_rows + usize::from(is_mirrored));
                }
                while let Some((picks, picked)) = pick_first(&mut pending) {
                    self.read_picked(sets.matrices, index, &picks, &mut matrix);
                    let locked = Locked::find::<SIZE, SIMPLE>(&matrix, picked);
                    let yielding = locked.yielding(&matrix);
                    for (layout, &pick) in group.iter().zip(&picks) {
                        if (yielding & pick).any() {
                            self.note_locked(layout, &matrix, &locked, pick);
                            if SIMPLE {
                                self.note_boxes_of_weak_links(layout, &matrix, &locked, pick);
                            }
                        }
                    }
                }
            }
        });
        self.apply()
    }

    #[inline(always)]
    fn open_cells(&self, house: usize) -> [V; 9] {
        let mut open = [V::NONE; 9];
        for place in 0..9 {
            open[place] = self.planes[729 + usize::from(HOUSE_CELLS[house][place]) % 81];
        }
        open
    }

    #[inline(always)]
    fn open_rows(&self, digit: usize) -> [V; 9] {
        let mut open = [V::NONE; 9];
        for row in 0..9 {
            for cell in 9 * row..9 * row + 9 {
                open[row] |= self.planes[81 * digit + cell] & self.planes[729 + cell];
            }
        }
        open
    }

    /// In each lane, the matrix of a group that it has picked.
    #[inline(always)]
    fn read_picked(&self, matrices: Matrices, group: usize, picks: &[V; 9], matrix: &mut PlaneMatrix<V>) {
        let layouts = &Layout::groups(matrices)[group];
        let steps: [usize; 9] = std::array::from_fn(|index| layouts[index].plane(0, 0));
        for (entry, &first) in matrix.as_flattened_mut().iter_mut().zip(layouts[0].0.as_flattened()) {
            *entry = V::NONE;
            for index in 0..9 {
                *entry |= self.planes[usize::from(first) + steps[index]] & picks[index];
            }
        }
    }

    #[inline(always)]
    fn note_locked(&mut self, layout: &Layout, matrix: &PlaneMatrix<V>, locked: &Locked<V>, lanes: V) {
        for column in 0..9 {
            let claimed = lanes & locked.columns[column];
            if (claimed & locked.others_in(matrix, column)).any() {
                for row in 0..9 {
                    self.removals
                        .add(layout.plane(row, column), claimed & matrix[row][column] & !locked.rows[row]);
                }
            }
        }
        let overfull = lanes & locked.overfull();
        if overfull.any() {
            for digit in 0..9 {
                self.removals.add(81 * digit, overfull);
            }
        }
    }

    /// Two cells of a simple swordfish in one column also clear the box that they share, if any. Were they alone in
    /// the column, claiming would have done that.
    #[inline(always)]
    fn note_boxes_of_weak_links(
        &mut self,
        layout: &Layout,
        matrix: &PlaneMatrix<V>,
        locked: &Locked<V>,
        lanes: V,
    ) {
        for (first_row, column) in (0..27).map(|index| (index / 9 * 3, index % 9)) {
            let mut ends = [V::NONE; 3];
            for row in 0..3 {
                ends[row] = lanes & matrix[first_row + row][column] & locked.rows[first_row + row];
            }
            if several(ends).any() {
                for row in first_row..first_row + 3 {
                    for beside in [1, 2].map(|step| column / 3 * 3 + (column + step) % 3) {
                        self.removals.add(layout.plane(row, beside), several(ends) & matrix[row][beside]);
                    }
                }
            }
        }
    }
}

impl<V: Vector> Locked<V> {
    #[inline(always)]
    fn find<const SIZE: usize, const SIMPLE: bool>(matrix: &PlaneMatrix<V>, lanes: V) -> Self {
        let mut rows = [V::NONE; 9];
        let mut fit = [V::ALL; 9];
        if SIMPLE {
            for row in 0..9 {
                fit[row] = equals(count_nine(&matrix[row]), 2);
            }
        }
        for family in families(SIZE) {
            let mut union = [V::NONE; 9];
            let mut lanes = lanes;
            let mut completed = V::NONE;
            for &row in &family.shared[..SIZE - 1] {
                for column in 0..9 {
                    union[column] |= matrix[usize::from(row)][column];
                }
                lanes &= if SIMPLE { fit[usize::from(row)] } else { V::ALL };
            }
            // All rows of a set but one meet all its columns, or they would be a smaller set.
            lanes &= !at_least(count_nine(&union), SIZE + 1);
            for &last in &family.lasts {
                let last = usize::from(last);
                let mut outside = V::NONE;
                for column in 0..9 {
                    outside |= matrix[last][column] & !union[column];
                }
                let hit = if SIMPLE { lanes & fit[last] } else { lanes } & !outside;
                rows[last] |= hit;
                completed |= hit;
            }
            for &row in &family.shared[..SIZE - 1] {
                rows[usize::from(row)] |= completed;
            }
        }
        let mut columns = [V::NONE; 9];
        for row in 0..9 {
            for column in 0..9 {
                columns[column] |= matrix[row][column] & rows[row];
            }
        }
        Self { rows, columns }
    }

    /// Whether a row outside the sets meets a column.
    #[inline(always)]
    fn others_in(&self, matrix: &PlaneMatrix<V>, column: usize) -> V {
        let mut others = V::NONE;
        for row in 0..9 {
            others |= matrix[row][column] & !self.rows[row];
        }
        others
    }

    /// The lanes in which the rows outnumber their columns.
    #[inline(always)]
    fn overfull(&self) -> V {
        let rows = count_nine(&self.rows);
        let columns = count_nine(&self.columns);
        (rows[0] ^ columns[0]) | (rows[1] ^ columns[1]) | (rows[2] ^ columns[2]) | (rows[3] ^ columns[3])
    }

    /// The lanes in which the sets remove something.
    #[inline(always)]
    fn yielding(&self, matrix: &PlaneMatrix<V>) -> V {
        let mut lanes = self.overfull();
        for column in 0..9 {
            lanes |= self.columns[column] & self.others_in(matrix, column);
        }
        lanes
    }
}
