//! Pairs and X-wings. Where no row of the matrix has a single entry, they are equal rows of two entries. Such
//! twins are too common to look at one by one.

use super::houses::count_nine;
use super::matrix::MatrixLayout;
use super::removals::Removals;
use super::row_sets::PlaneMatrix;
use crate::solver::simd::Vector;

/// `with_two` tells which rows have exactly two entries.
#[inline(always)]
pub(super) fn find<V: Vector>(
    matrix: &PlaneMatrix<V>,
    with_two: &[V; 9],
    lanes: V,
    layout: &MatrixLayout,
    removals: &mut Removals<V>,
) {
    let mut is_twin = [V::NONE; 9];
    for row in 1..9 {
        let (entries, eligible, mut has_twin) = (matrix[row], lanes & with_two[row], V::NONE);
        for other in 0..row {
            let mut differ = V::NONE;
            for column in 0..9 {
                differ |= entries[column] ^ matrix[other][column];
            }
            let twins = eligible & !differ;
            is_twin[other] |= twins;
            has_twin |= twins;
        }
        is_twin[row] = has_twin;
    }
    for column in 0..9 {
        let (mut of_twins, mut of_others) = ([V::NONE; 9], V::NONE);
        for row in 0..9 {
            of_twins[row] = matrix[row][column] & is_twin[row];
            of_others |= matrix[row][column] & !is_twin[row];
        }
        let [one, two, four, eight] = count_nine(&of_twins);
        // With three or more twins in a column, each is outside some pair.
        let (crowded, claimed) = ((one & two) | four | eight, two | four | eight);
        if (crowded | (claimed & of_others)).any() {
            for row in 0..9 {
                removals.add(
                    layout.plane(row, column),
                    matrix[row][column] & is_twin[row].select(crowded, claimed),
                );
            }
        }
    }
}
