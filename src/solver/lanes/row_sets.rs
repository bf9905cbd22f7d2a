//! Finds the sets of n rows of a matrix that meet exactly n columns.

use std::sync::OnceLock;

use super::houses::{count_nine, equals};
use crate::solver::simd::Vector;

pub(super) type PlaneMatrix<V> = [[V; 9]; 9];

/// Sets of rows that differ only in their last row, and so share the union of the others.
struct Family {
    shared: u16,
    lasts: u16,
}

/// For each n, families that hold every set of n rows once. Choosing them greedily keeps them few.
static FAMILIES: [OnceLock<Vec<Family>>; 9] = [const { OnceLock::new() }; 9];

fn families(size: usize) -> Vec<Family> {
    let sets_of = |size: usize| (0..512u16).filter(move |set| set.count_ones() as usize == size);
    let (mut taken, mut families, stems) = ([false; 512], Vec::new(), Vec::from_iter(sets_of(size - 1)));
    loop {
        let family = |&shared: &u16| {
            let free = members(!shared).filter(|last| !taken[usize::from(shared | 1 << last)]);
            Family { shared, lasts: free.map(|last| 1 << last).sum() }
        };
        let largest = stems.iter().map(family).max_by_key(|family| family.lasts.count_ones());
        let Some(family) = largest.filter(|family| family.lasts != 0) else { return families };
        members(family.lasts).for_each(|last| taken[usize::from(family.shared | 1 << last)] = true);
        families.push(family);
    }
}

/// Sets of rows, each with the lanes in which it meets as many columns as it has rows.
pub(super) struct Hits<V> {
    sets: [u16; 128],
    lanes: [V; 128],
    len: usize,
}

impl<V: Vector> Hits<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { sets: [0; 128], lanes: [V::NONE; 128], len: 0 }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (u16, V)> {
        self.sets.iter().copied().zip(self.lanes.iter().copied()).take(self.len)
    }

    /// Only the rows in `fit` take part. With `is_smallest`, it skips the sets of which all rows but one meet
    /// fewer columns: those hold a smaller set.
    #[inline(always)]
    pub(super) fn find(&mut self, matrix: &PlaneMatrix<V>, fit: &[V; 9], size: usize, is_smallest: bool) {
        // Constants fold into the count and the loops.
        match (size, is_smallest) {
            (3, true) => self.try_all(matrix, fit, 3, true),
            (4, true) => self.try_all(matrix, fit, 4, true),
            _ => self.try_all(matrix, fit, size, is_smallest),
        }
    }

    #[inline(always)]
    fn try_all(&mut self, matrix: &PlaneMatrix<V>, fit: &[V; 9], size: usize, is_smallest: bool) {
        let mut len = 0;
        for family in FAMILIES[size].get_or_init(|| families(size)) {
            let (mut union, mut lanes, mut rows) = ([V::NONE; 9], V::ALL, members(family.shared));
            for _ in 1..size {
                let row = rows.next().unwrap_or_default();
                lanes &= fit[row];
                for column in 0..9 {
                    union[column] |= matrix[row][column];
                }
            }
            if is_smallest {
                lanes &= equals(count_nine(&union), size);
            }
            if !lanes.any() {
                continue;
            }
            for last in members(family.lasts) {
                let (mut columns, mut strays) = (union, V::NONE);
                for column in 0..9 {
                    strays |= matrix[last][column] & !union[column];
                    columns[column] |= matrix[last][column];
                }
                let hit = lanes
                    & fit[last]
                    & if is_smallest { !strays } else { equals(count_nine(&columns), size) };
                // Written in any case: a branch on the lanes would be unpredictable.
                (self.sets[len % 128], self.lanes[len % 128]) = (family.shared | 1 << last, hit);
                len += usize::from(hit.any());
            }
        }
        self.len = len;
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
