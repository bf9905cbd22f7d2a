//! Subsets and fish: n rows of a 9 × 9 matrix of candidates that meet exactly n columns, which the other rows
//! then lose.
//!
//! | technique     | one matrix per  | rows   | columns |
//! | ------------- | --------------- | ------ | ------- |
//! | naked subset  | house           | cells  | digits  |
//! | hidden subset | house           | digits | cells   |
//! | fish          | digit, and side | lines  | lines   |

use std::sync::LazyLock;

use super::Lanes;
use super::houses::{Few, count_nine};
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrices {
    Naked,
    Hidden,
    Fish,
}

/// The plane of an entry is the sum of its row's and its column's offsets.
struct Layout {
    rows: [usize; 9],
    columns: [usize; 9],
}

impl Matrices {
    fn layouts(self) -> impl Iterator<Item = Layout> {
        let steps = |first: usize, step: usize| std::array::from_fn(|index| first + index * step);
        (0..if self == Self::Fish { 18 } else { 27 }).map(move |index| {
            let cells = HOUSE_CELLS[index].map(usize::from);
            let (rows, columns) = match self {
                Self::Naked => (cells, steps(0, 81)),
                Self::Hidden => (steps(0, 81), cells),
                Self::Fish if index < 9 => (steps(index * 81, 9), steps(0, 1)),
                Self::Fish => (steps((index - 9) * 81, 1), steps(0, 9)),
            };
            Layout { rows, columns }
        })
    }
}

/// A step of a depth-first walk over the sets of rows: `row` joins `depth` earlier ones to make `set`.
#[derive(Clone, Copy)]
struct Step {
    depth: u8,
    row: u8,
    set: u16,
}

/// The walk that reaches every set of n rows, for each n.
static WALKS: LazyLock<[Vec<Step>; 9]> = LazyLock::new(|| {
    fn extend(walk: &mut Vec<Step>, size: u8, depth: u8, set: u16, from: u8) {
        for row in (from..=9 - (size - depth)).take_while(|_| depth < size) {
            let set = set | 1 << row;
            walk.push(Step { depth, row, set });
            extend(walk, size, depth + 1, set, row + 1);
        }
    }
    std::array::from_fn(|size| {
        let mut walk = Vec::new();
        extend(&mut walk, size as u8, 0, 0, 0);
        walk
    })
});

type Matrix<V> = [[V; 9]; 9];

/// Sets of rows, each with the lanes in which it meets as many columns as it has rows.
struct Hits<V> {
    sets: [u16; 128],
    lanes: [V; 128],
    len: usize,
}

impl<V: Vector> Lanes<V> {
    /// Finds the instances of one size in `lanes`. [`Self::apply`] or [`Self::discard`] ends the sweep.
    pub(crate) fn find_in_matrices(&mut self, matrices: Matrices, size: usize, lanes: V) {
        V::vectorized(
            #[inline(always)]
            || {
                let mut hits = Hits { sets: [0; 128], lanes: [V::NONE; 128], len: 0 };
                let (mut spots, mut padded) = ([[V::NONE; 9]; 9], [[V::NONE; 9]; 9]);
                for layout in matrices.layouts() {
                    let mut occupied = [V::NONE; 9];
                    for row in 0..9 {
                        for column in 0..9 {
                            let plane = layout.rows[row] + layout.columns[column];
                            spots[row][column] = self.planes[plane] & self.planes[729 + plane % 81];
                        }
                        let Few { once, twice } = Few::of_nine(&spots[row]);
                        occupied[row] = once;
                        // A row that may not take part meets all nine columns.
                        let unfit = if matrices == Matrices::Fish { !twice } else { !once };
                        for column in 0..9 {
                            padded[row][column] = spots[row][column] | unfit;
                        }
                    }
                    // Without a further row there is nothing to remove.
                    let lanes = lanes & !equals(count_nine(&occupied), size);
                    hits.find(&padded, size, lanes);
                    for hit in 0..hits.len {
                        self.note_removals(matrices, &layout, &spots, hits.sets[hit], hits.lanes[hit]);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn note_removals(
        &mut self,
        matrices: Matrices,
        layout: &Layout,
        spots: &Matrix<V>,
        set: u16,
        mut lanes: V,
    ) {
        let (mut once, mut twice, mut outside) = ([V::NONE; 9], [V::NONE; 9], [V::NONE; 9]);
        for row in members(set) {
            for column in 0..9 {
                twice[column] |= once[column] & spots[row][column];
                once[column] |= spots[row][column];
            }
        }
        for row in members(!set) {
            for column in 0..9 {
                outside[column] |= spots[row][column];
            }
        }
        let (mut removes, mut thin) = (V::NONE, V::NONE);
        for column in 0..9 {
            removes |= once[column] & outside[column];
            thin |= once[column] & !twice[column];
        }
        lanes &= removes & !(thin & V::all_if(matrices == Matrices::Fish));
        if lanes.any() {
            for row in members(!set) {
                for column in 0..9 {
                    let plane = layout.rows[row] + layout.columns[column];
                    self.removals[plane] |= lanes & once[column] & spots[row][column];
                }
            }
        }
    }

    /// Makes the removals that were found. Returns the lanes that had any.
    pub(crate) fn apply(&mut self) -> V {
        V::vectorized(
            #[inline(always)]
            || {
                let mut fired = V::NONE;
                for (plane, removal) in self.planes.iter_mut().zip(self.removals.iter_mut()) {
                    *plane &= !*removal;
                    fired |= std::mem::replace(removal, V::NONE);
                }
                fired
            },
        )
    }

    /// Forgets the removals that were found. Returns, for each digit, the lanes that had any.
    pub(crate) fn discard(&mut self) -> [V; 9] {
        V::vectorized(
            #[inline(always)]
            || {
                let mut found = [V::NONE; 9];
                for (found, board) in found.iter_mut().zip(self.removals.as_chunks_mut::<81>().0) {
                    for removal in board {
                        *found |= std::mem::replace(removal, V::NONE);
                    }
                }
                found
            },
        )
    }
}

impl<V: Vector> Hits<V> {
    #[inline(always)]
    fn find(&mut self, matrix: &Matrix<V>, size: usize, lanes: V) {
        // A constant size lets the comparison fold into the count.
        match size {
            2 => self.find_of_size(matrix, 2, lanes),
            3 => self.find_of_size(matrix, 3, lanes),
            4 => self.find_of_size(matrix, 4, lanes),
            _ => self.find_of_size(matrix, size, lanes),
        }
    }

    #[inline(always)]
    fn find_of_size(&mut self, matrix: &Matrix<V>, size: usize, lanes: V) {
        let (mut unions, mut len) = ([[V::NONE; 9]; 8], 0);
        for &Step { depth, row, set } in &WALKS[size] {
            let (depth, mut union) = (usize::from(depth), matrix[usize::from(row)]);
            for column in 0..9 {
                union[column] |= unions[depth][column];
            }
            if depth + 1 < size {
                unions[depth + 1] = union;
            } else {
                // Written in any case: a branch on the lanes would be unpredictable.
                let hit = lanes & equals(count_nine(&union), size);
                (self.sets[len % 128], self.lanes[len % 128]) = (set, hit);
                len += usize::from(hit.any());
            }
        }
        self.len = len;
    }
}

#[inline(always)]
fn equals<V: Vector>(bits: [V; 4], value: usize) -> V {
    let mut equal = V::ALL;
    for bit in 0..4 {
        equal &= bits[bit] ^ V::all_if(value >> bit & 1 == 0);
    }
    equal
}

#[inline(always)]
fn members(set: u16) -> impl Iterator<Item = usize> {
    let mut rest = set & 0x1ff;
    std::iter::from_fn(move || {
        let row = rest.trailing_zeros() as usize;
        rest &= rest.wrapping_sub(1);
        (row < 9).then_some(row)
    })
}
