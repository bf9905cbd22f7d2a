//! Subsets and fish: n rows of a 9 × 9 matrix of candidates that meet exactly n columns, which the other rows
//! then lose.
//!
//! | technique     | one matrix per  | rows   | columns |
//! | ------------- | --------------- | ------ | ------- |
//! | naked subset  | house           | cells  | digits  |
//! | hidden subset | house           | digits | cells   |
//! | fish          | digit, and side | lines  | lines   |
//!
//! A placed digit is alone in its row and its column.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use super::Lanes;
use crate::solver::catalogue::Matrices;
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::Vector;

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

impl<V: Vector> Lanes<V> {
    /// Sweeps all of `searches` at once in `lanes`, which for fish are given by digit. Returns where that fired.
    pub(crate) fn sweep_sets(&mut self, searches: &[SetSearch], lanes: &[V; 9]) -> V {
        let &[sets @ SetSearch { is_smallest: true, size: ..=4, matrices, least_rows }] = searches else {
            searches.iter().for_each(|&sets| self.find_any_sets(sets, lanes));
            return self.apply();
        };
        // Few houses have room for a quad and its complement, and few digits can have a fish.
        match (sets.size, matrices == Matrices::Fish || least_rows >= 8) {
            (2, false) => self.sweep_every_house::<2>(matrices, lanes[0]),
            (3, false) => self.sweep_every_house::<3>(matrices, lanes[0]),
            (_, false) => self.sweep_every_house::<4>(matrices, lanes[0]),
            (2, true) => self.sweep_picked::<2, false>(sets, lanes),
            (3, true) => self.sweep_picked::<3, false>(sets, lanes),
            (_, true) => self.sweep_picked::<4, false>(sets, lanes),
        }
    }
}

pub(super) type PlaneMatrix<V> = [[V; 9]; 9];

/// The plane of each entry of a matrix.
pub(super) struct Layout(pub [[u16; 9]; 9]);

impl Layout {
    /// A group is the nine houses of a kind, or one side of the nine digits.
    #[inline(always)]
    pub(super) fn groups(matrices: Matrices) -> &'static [[Self; 9]] {
        static GROUPS: LazyLock<[Vec<[Layout; 9]>; 3]> = LazyLock::new(|| {
            [(Matrices::Naked, 3), (Matrices::Hidden, 3), (Matrices::Fish, 2)].map(|(matrices, groups)| {
                (0..groups).map(|group| from_fn(|index| Layout::new(matrices, group, index))).collect()
            })
        });
        &GROUPS[matrices as usize]
    }

    fn new(matrices: Matrices, group: usize, index: usize) -> Self {
        let cell = |house: usize, place: usize| usize::from(HOUSE_CELLS[9 * group + house][place]);
        let plane = |row, column| match matrices {
            Matrices::Naked => 81 * column + cell(index, row),
            Matrices::Hidden => 81 * row + cell(index, column),
            Matrices::Fish => 81 * index + cell(row, column),
        };
        Self(from_fn(|row| from_fn(|column| plane(row, column) as u16)))
    }

    #[inline(always)]
    pub(super) fn plane(&self, row: usize, column: usize) -> usize {
        usize::from(self.0[row][column])
    }

    #[inline(always)]
    pub(super) fn read<V: Vector>(&self, planes: &[V], matrix: &mut PlaneMatrix<V>) {
        for row in 0..9 {
            for column in 0..9 {
                matrix[row][column] = planes[self.plane(row, column)];
            }
        }
    }

    /// The rows that have a spot.
    #[inline(always)]
    pub(super) fn open_rows<V: Vector>(&self, planes: &[V]) -> [V; 9] {
        let mut open = [V::NONE; 9];
        for row in 0..9 {
            for column in 0..9 {
                let plane = self.plane(row, column);
                open[row] |= planes[plane] & planes[729 + plane % 81];
            }
        }
        open
    }
}

/// Sets of rows that differ only in their last row, and so share the union of the others.
pub(super) struct Family {
    pub shared: [u8; 8],
    pub lasts: Vec<u8>,
}

/// Families that hold every set of `size` rows once.
#[inline(always)]
pub(super) fn families(size: usize) -> &'static [Family] {
    static FAMILIES: [OnceLock<Vec<Family>>; 9] = [const { OnceLock::new() }; 9];
    FAMILIES[size].get_or_init(|| choose_families(size))
}

/// Choosing them greedily keeps them few.
fn choose_families(size: usize) -> Vec<Family> {
    let stems = Vec::from_iter((0..512u16).filter(|set| set.count_ones() as usize == size - 1));
    let mut taken = [false; 512];
    let mut families = Vec::new();
    loop {
        let with_lasts = |&stem: &u16| {
            let free = members(!stem).filter(|last| !taken[usize::from(stem | 1 << last)]);
            (stem, free.map(|last| 1 << last).sum::<u16>())
        };
        let largest = stems.iter().map(with_lasts).max_by_key(|(_, lasts)| lasts.count_ones());
        let Some((stem, lasts)) = largest.filter(|&(_, lasts)| lasts != 0) else { return families };
        members(lasts).for_each(|last| taken[usize::from(stem | 1 << last)] = true);
        let mut rows = members(stem);
        let lasts = members(lasts).map(|last| last as u8).collect();
        families.push(Family { shared: from_fn(|_| rows.next().unwrap_or(0) as u8), lasts });
    }
}

#[inline(always)]
pub(super) fn members(set: u16) -> impl Iterator<Item = usize> {
    let mut rest = set & 0x1ff;
    std::iter::from_fn(move || {
        let row = rest.trailing_zeros() as usize;
        rest &= rest.wrapping_sub(1);
        (row < 9).then_some(row)
    })
}
