//! XY-Wing and XYZ-Wing, where naked triples, pointing and claiming have nothing left to remove.
//!
//! That rules out wings within one house, and leaves two shapes. `P` is the pivot, `a` and `b` are the pincers,
//! and `z` marks the cells that lose the digit. An XYZ-Wing has only the first shape, and its left victims.
//!
//! ```text
//! P z z │ a . .        P . . │ a . .
//! b . . │ z z z        ──────┼──────
//! . . . │ . . .        b . . │ z . .
//! ```

use super::houses::{count_nine, equals};
use super::removals::Removals;
use super::{CellPlanes, Lanes, boards};
use crate::solver::grid::Cell;
use crate::solver::simd::{Vector, vectorized};

/// The strides from one line to the next, and from one cell of a line to the next.
const ORIENTATIONS: [(usize, usize); 2] = [(9, 1), (1, 9)];

/// Something for each digit.
type DigitPlanes<V> = [V; 9];

impl<V: Vector> Lanes<V> {
    /// [`Self::apply`] ends the sweep.
    pub(crate) fn find_xy_wings(&mut self, lanes: V) {
        vectorized!(V, || {
            let boards = &*boards(&mut self.planes).0;
            let pairs = cells_with(boards, 2);
            // For each peer: whether it is a pair with just the pivot's lower digit, or just its higher one.
            let mut sides = [[V::NONE; 2]; 81];
            for pivot in 0..81 {
                let ranks = ranked::<V, 2>(boards, pivot, pairs[pivot] & lanes);
                for peer in PEERS[pivot].map(usize::from) {
                    let [lower, higher] = has_ranks(boards, peer, &ranks);
                    sides[peer] = [pairs[peer] & lower & !higher, pairs[peer] & higher & !lower];
                }
                find_in_chutes(boards, &sides, pivot, &mut self.removals);
                find_in_rectangles(boards, &sides, pivot, &mut self.removals);
            }
        });
    }

    /// [`Self::apply`] ends the sweep.
    pub(crate) fn find_xyz_wings(&mut self, lanes: V) {
        vectorized!(V, || {
            let boards = &*boards(&mut self.planes).0;
            let (pairs, triples) = (cells_with(boards, 2), cells_with(boards, 3));
            // For each peer: whether it is the pivot without its first, second or third digit.
            let mut lacks = [[V::NONE; 3]; 81];
            for pivot in 0..81 {
                let ranks = ranked::<V, 3>(boards, pivot, triples[pivot] & lanes);
                for peer in PEERS[pivot].map(usize::from) {
                    let ([p, q, r], pair) = (has_ranks(boards, peer, &ranks), pairs[peer]);
                    lacks[peer] = [pair & q & r, pair & p & r, pair & p & q];
                }
                for orientation in ORIENTATIONS {
                    let chute = Chute::around(pivot, orientation);
                    let (mut in_line, mut in_box) = ([V::NONE; 3], [V::NONE; 3]);
                    for index in 0..6 {
                        let (a, b) = (chute.triad(0, 1 + index / 3), chute.triad(1 + index / 3, 0));
                        for rank in 0..3 {
                            in_line[rank] |= lacks[a[index % 3]][rank];
                            in_box[rank] |= lacks[b[index % 3]][rank];
                        }
                    }
                    let mut shared = [V::NONE; 9];
                    for (z, [x, y]) in [[1, 2], [0, 2], [0, 1]].into_iter().enumerate() {
                        let wing = (in_line[x] & in_box[y]) | (in_line[y] & in_box[x]);
                        for digit in 0..9 {
                            shared[digit] |= wing & ranks[z][digit];
                        }
                    }
                    remove(boards, &shared, &chute.triad(0, 0)[1..], &mut self.removals);
                }
            }
        });
    }
}

#[inline(always)]
fn find_in_chutes<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    sides: &[[V; 2]; 81],
    pivot: usize,
    removals: &mut Removals<V>,
) {
    for orientation in ORIENTATIONS {
        let (chute, mut beside_pivot) = (Chute::around(pivot, orientation), [V::NONE; 9]);
        let in_line = [pincers(boards, sides, chute.triad(0, 1)), pincers(boards, sides, chute.triad(0, 2))];
        for line in 1..3 {
            let b = pincers(boards, sides, chute.triad(line, 0));
            for block in 1..3 {
                let (a, mut shared) = (&in_line[block - 1], [V::NONE; 9]);
                for digit in 0..9 {
                    shared[digit] = (a[0][digit] & b[1][digit]) | (a[1][digit] & b[0][digit]);
                    beside_pivot[digit] |= shared[digit];
                }
                remove(boards, &shared, &chute.triad(line, block), removals);
            }
        }
        remove(boards, &beside_pivot, &chute.triad(0, 0)[1..], removals);
    }
}

#[inline(always)]
fn find_in_rectangles<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    sides: &[[V; 2]; 81],
    pivot: usize,
    removals: &mut Removals<V>,
) {
    let (row, column) = (pivot / 9, pivot % 9);
    for other_column in OTHER_CHUTES[column / 3] {
        let a = row * 9 + other_column;
        let digits_of_a = digits_of(boards, a);
        for other_row in OTHER_CHUTES[row / 3] {
            let (b, victim) = (other_row * 9 + column, other_row * 9 + other_column);
            let mut common = V::NONE;
            for digit in 0..9 {
                common |= digits_of_a[digit] & boards[digit][b] & boards[digit][victim];
            }
            let wing = common & ((sides[a][0] & sides[b][1]) | (sides[a][1] & sides[b][0]));
            if wing.any() {
                for digit in 0..9 {
                    removals.add(
                        digit * 81 + victim,
                        wing & digits_of_a[digit] & boards[digit][b] & boards[digit][victim],
                    );
                }
            }
        }
    }
}

/// For each side, the digits of its pincers in a triad.
#[inline(always)]
fn pincers<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    sides: &[[V; 2]; 81],
    triad: [usize; 3],
) -> [DigitPlanes<V>; 2] {
    let mut digits = [[V::NONE; 9]; 2];
    for digit in 0..9 {
        for cell in triad {
            digits[0][digit] |= sides[cell][0] & boards[digit][cell];
            digits[1][digit] |= sides[cell][1] & boards[digit][cell];
        }
    }
    digits
}

#[inline(always)]
fn remove<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    digits: &DigitPlanes<V>,
    cells: &[usize],
    removals: &mut Removals<V>,
) {
    let mut found = V::NONE;
    for digit in 0..9 {
        let mut present = V::NONE;
        for &cell in cells {
            present |= boards[digit][cell];
        }
        found |= digits[digit] & present;
    }
    if found.any() {
        for digit in 0..9 {
            for &cell in cells {
                removals.add(digit * 81 + cell, digits[digit] & boards[digit][cell]);
            }
        }
    }
}

/// A band or a stack, with its lines, boxes and cells counted cyclically from the pivot's.
struct Chute {
    lines: [usize; 3],
    blocks: [usize; 3],
    cells: [usize; 3],
}

impl Chute {
    #[inline(always)]
    fn around(pivot: usize, (across, along): (usize, usize)) -> Self {
        let (line, place) = (pivot / across % 9, pivot / along % 9);
        Self {
            lines: [0, 1, 2].map(|step| (line / 3 * 3 + (line + step) % 3) * across),
            blocks: [0, 1, 2].map(|step| (place / 3 + step) % 3 * 3 * along),
            cells: [0, 1, 2].map(|step| (place + step) % 3 * along),
        }
    }

    #[inline(always)]
    fn triad(&self, line: usize, block: usize) -> [usize; 3] {
        let first = self.lines[line] + self.blocks[block];
        [first + self.cells[0], first + self.cells[1], first + self.cells[2]]
    }
}

const OTHER_CHUTES: [[usize; 6]; 3] = [[3, 4, 5, 6, 7, 8], [0, 1, 2, 6, 7, 8], [0, 1, 2, 3, 4, 5]];

static PEERS: [[u8; 20]; 81] = {
    let mut peers = [[0; 20]; 81];
    let mut index = 0;
    while index < 81 * 20 {
        let (mut rest, mut skipped) = (Cell::new(index / 20).peers().0, 0);
        while skipped < index % 20 {
            (rest, skipped) = (rest & (rest - 1), skipped + 1);
        }
        peers[index / 20][index % 20] = rest.trailing_zeros() as u8;
        index += 1;
    }
    peers
};

#[inline(always)]
fn digits_of<V: Vector>(boards: &[CellPlanes<V>; 9], cell: usize) -> DigitPlanes<V> {
    let mut digits = [V::NONE; 9];
    for digit in 0..9 {
        digits[digit] = boards[digit][cell];
    }
    digits
}

#[inline(always)]
fn cells_with<V: Vector>(boards: &[CellPlanes<V>; 9], candidates: usize) -> CellPlanes<V> {
    let mut cells = [V::NONE; 81];
    for cell in 0..81 {
        cells[cell] = equals(count_nine(&digits_of(boards, cell)), candidates);
    }
    cells
}

/// The lowest digit of a cell in `lanes`, the next, and so on.
#[inline(always)]
fn ranked<V: Vector, const N: usize>(
    boards: &[CellPlanes<V>; 9],
    cell: usize,
    lanes: V,
) -> [DigitPlanes<V>; N] {
    let (mut ranks, mut rest) = ([[V::NONE; 9]; N], digits_of(boards, cell));
    for rank in &mut ranks {
        let mut wanting = lanes;
        for digit in 0..9 {
            rank[digit] = rest[digit] & wanting;
            wanting &= !rest[digit];
            rest[digit] &= !rank[digit];
        }
    }
    ranks
}

#[inline(always)]
fn has_ranks<V: Vector, const N: usize>(
    boards: &[CellPlanes<V>; 9],
    cell: usize,
    ranks: &[DigitPlanes<V>; N],
) -> [V; N] {
    let mut has = [V::NONE; N];
    for digit in 0..9 {
        for rank in 0..N {
            has[rank] |= boards[digit][cell] & ranks[rank][digit];
        }
    }
    has
}
