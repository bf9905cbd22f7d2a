//! The orders that the lines of a grid can take.

use std::array;

/// A set of rows, one in each bit.
pub(super) type RowSet = u16;

pub(super) const ALL_ROWS: RowSet = 0x1ff;

pub(super) const ORDERS_OF_THREE: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The rows of the grid, and those of its transpose.
pub(super) fn both_ways<T: Copy>(cells: &[T; 81]) -> [[[T; 9]; 9]; 2] {
    [
        array::from_fn(|row| array::from_fn(|column| cells[9 * row + column])),
        array::from_fn(|column| array::from_fn(|row| cells[9 * row + column])),
    ]
}

pub(super) fn each(mut rows: RowSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(row)
    })
}

/// The rows that equal an earlier one of their band. Swapping the two changes nothing, so one order will do.
#[derive(Clone, Copy)]
pub(super) struct Twins {
    one_back: RowSet,
    two_back: RowSet,
}

impl Twins {
    pub(super) fn among<T: PartialEq>(rows: &[T; 9]) -> Self {
        let equal = |earlier: usize, later: usize| RowSet::from(rows[earlier] == rows[later]) << later;
        let mut one_back = 0;
        let mut two_back = 0;
        for top in [0, 3, 6] {
            one_back |= equal(top, top + 1) | equal(top + 1, top + 2);
            two_back |= equal(top, top + 2);
        }
        Self { one_back, two_back }
    }

    /// The rows to try next: the rest of a band that is begun, or else any that is left.
    #[inline]
    pub(super) fn choices(self, left: RowSet) -> RowSet {
        let whole_bands = (left & left >> 1 & left >> 2 & 0o111) * 7;
        let allowed = if left == whole_bands { left } else { left ^ whole_bands };
        allowed & !(left << 1 & self.one_back) & !(left << 2 & self.two_back)
    }
}
