//! [Subsets and fish](super::matrix), whatever came before them. Each set that is found is looked at on its own.

use super::houses::{Few, at_least, count_nine, equals};
use super::matrix::{Layout, PlaneMatrix, families, members};
use super::{Lanes, SetSearch};
use crate::solver::catalogue::Matrices;
use crate::solver::simd::{Vector, vectorized};

impl<V: Vector> Lanes<V> {
    pub(super) fn find_any_sets(&mut self, sets: SetSearch, lanes: &[V; 9]) {
        let SetSearch { matrices, size, least_rows, .. } = sets;
        vectorized!(V, || {
            let mut matrix = [[V::NONE; 9]; 9];
            for (layout, &lanes) in Layout::groups(matrices).iter().flat_map(|group| group.iter().zip(lanes))
            {
                let mut fit = layout.open_rows(&self.planes[..]);
                let lanes = lanes & at_least(count_nine(&fit), least_rows);
                if !lanes.any() {
                    continue;
                }
                layout.read(&self.planes[..], &mut matrix);
                for row in 0..9 {
                    // In a fish, a row with one spot takes no part, but can lose it.
                    fit[row] &=
                        lanes & (Few::of_nine(&matrix[row]).twice | V::all_if(matrices != Matrices::Fish));
                }
                for family in families(size) {
                    let mut union = [V::NONE; 9];
                    let mut lanes = V::ALL;
                    let mut shared = 0;
                    for &row in &family.shared[..size - 1] {
                        (lanes, shared) = (lanes & fit[usize::from(row)], shared | 1 << row);
                    }
                    if !lanes.any() {
                        continue;
                    }
                    for row in members(shared) {
                        for column in 0..9 {
                            union[column] |= matrix[row][column];
                        }
                    }
                    for &last in &family.lasts {
                        let mut columns = union;
                        for column in 0..9 {
                            columns[column] |= matrix[usize::from(last)][column];
                        }
                        let hit = lanes & fit[usize::from(last)] & equals(count_nine(&columns), size);
                        if hit.any() {
                            self.note_set(matrices, layout, &matrix, shared | 1 << last, hit);
                        }
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn note_set(&mut self, matrices: Matrices, layout: &Layout, matrix: &PlaneMatrix<V>, set: u16, lanes: V) {
        let mut once = [V::NONE; 9];
        let mut twice = [V::NONE; 9];
        let mut removes = V::NONE;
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
