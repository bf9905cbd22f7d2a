//! XY-Wing and XYZ-Wing, where naked triples, pointing and claiming have nothing left to remove.
//!
//! The plain algorithm tries every pivot with every two of its peers as pincers. An XY-Wing is a pivot xy with
//! pincers xz and yz, and an XYZ-Wing the same with a pivot xyz. The digit z leaves every cell that sees all of the
//! wing's cells that hold it.
//!
//! The earlier techniques rule out wings within one house, which leaves two shapes to try. `P` is the pivot, `a` and
//! `b` are the pincers, and `z` marks the cells that lose the digit. An XYZ-Wing has only the first shape, and only
//! the victims in the pivot's box.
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

/// One plane for each digit.
type DigitPlanes<V> = [V; 9];

impl<V: Vector> Lanes<V> {
    /// [`Self::apply`] ends the sweep.
    pub(crate) fn find_xy_wings(&mut self, lanes: V) {
        vectorized!(V, || {
            let boards = &*boards(&mut self.planes).0;
            let codes = self.scratch.as_chunks_mut().0.first_chunk_mut::<81>().expect("the codes fit");
            for (cell, code) in codes.iter_mut().enumerate() {
                *code = pair_code(digits_of(boards, cell), lanes);
            }
            for (pivot, chutes) in CHUTES.iter().enumerate() {
                for chute in chutes {
                    find_in_chute(boards, codes, chute, &mut self.removals);
                }
                find_in_rectangles(boards, codes, pivot, &mut self.removals);
            }
        });
    }

    /// [`Self::apply`] ends the sweep.
    pub(crate) fn find_xyz_wings(&mut self, lanes: V) {
        vectorized!(V, || {
            let boards = &*boards(&mut self.planes).0;
            let pairs = cells_with(boards, 2);
            let triples = cells_with(boards, 3);
            // For each peer: whether it is the pivot without its first, second or third digit.
            let mut lacks = [[V::NONE; 3]; 81];
            for pivot in 0..81 {
                let ranks = ranked::<V, 3>(boards, pivot, triples[pivot] & lanes);
                for peer in PEERS[pivot].map(usize::from) {
                    let [p, q, r] = has_ranks(boards, peer, &ranks);
                    let pair = pairs[peer];
                    lacks[peer] = [pair & q & r, pair & p & r, pair & p & q];
                }
                for chute in &CHUTES[pivot] {
                    let mut in_line = [V::NONE; 3];
                    let mut in_box = [V::NONE; 3];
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

/// A short code for a cell with two candidates, so that a wing is tested without a loop over digits.
///
/// Three pairs form a wing just if each of their digits occurs twice, that is, if their nine digit planes XOR to
/// zero. Seven planes are enough to tell: see [`pair_code`]. The eighth plane marks the lanes in which the cell is no
/// pair.
type PairCode<V> = [V; 8];

/// Each of the first seven digit planes is XORed with the eighth. The code of a set of digits is then zero only if
/// the set has none or all of the first eight. The XOR of three pairs has at most six digits and an even number of
/// them, so a zero code means that it is empty.
#[inline(always)]
fn pair_code<V: Vector>(digits: DigitPlanes<V>, lanes: V) -> PairCode<V> {
    let mut code = [!(lanes & equals(count_nine(&digits), 2)); 8];
    for digit in 0..7 {
        code[digit] = digits[digit] ^ digits[7];
    }
    code
}

/// The code of the cell that would make a wing with these two.
#[inline(always)]
fn third<V: Vector>(a: &PairCode<V>, b: &PairCode<V>) -> PairCode<V> {
    let mut code = [a[7] | b[7]; 8];
    for plane in 0..7 {
        code[plane] = a[plane] ^ b[plane];
    }
    code
}

#[inline(always)]
fn mismatch<V: Vector>(a: &PairCode<V>, b: &PairCode<V>) -> V {
    let mut lanes = a[7] | b[7];
    for plane in 0..7 {
        lanes |= a[plane] ^ b[plane];
    }
    lanes
}

#[inline(always)]
fn find_in_chute<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    codes: &[PairCode<V>; 81],
    chute: &Chute,
    removals: &mut Removals<V>,
) {
    let [pivot, beside @ ..] = chute.triad(0, 0);
    let mut beside_pivot = [V::NONE; 9];
    for block in 1..3 {
        let in_line = chute.triad(0, block);
        let mut unmatched = [[V::ALL; 3]; 2];
        for a in 0..3 {
            let wanted = third(&codes[pivot], &codes[in_line[a]]);
            for line in 1..3 {
                for b in chute.triad(line, 0) {
                    unmatched[line - 1][a] &= mismatch(&wanted, &codes[b]);
                }
            }
        }
        for line in 1..3 {
            let mut shared = [V::NONE; 9];
            for digit in 0..9 {
                for a in 0..3 {
                    shared[digit] |= boards[digit][in_line[a]] & !unmatched[line - 1][a];
                }
                shared[digit] &= !boards[digit][pivot];
                beside_pivot[digit] |= shared[digit];
            }
            remove(boards, &shared, &chute.triad(line, block), removals);
        }
    }
    remove(boards, &beside_pivot, &beside, removals);
}

#[inline(always)]
fn find_in_rectangles<V: Vector>(
    boards: &[CellPlanes<V>; 9],
    codes: &[PairCode<V>; 81],
    pivot: usize,
    removals: &mut Removals<V>,
) {
    let row = pivot / 9;
    let column = pivot % 9;
    for other_column in OTHER_CHUTES[column / 3] {
        let a = row * 9 + other_column;
        let wanted = third(&codes[pivot], &codes[a]);
        for other_row in OTHER_CHUTES[row / 3] {
            let b = other_row * 9 + column;
            let victim = other_row * 9 + other_column;
            let wing = !mismatch(&wanted, &codes[b]);
            if wing.any() {
                let mut shared = [V::NONE; 9];
                for digit in 0..9 {
                    shared[digit] = wing & boards[digit][a] & boards[digit][b];
                }
                remove(boards, &shared, &[victim], removals);
            }
        }
    }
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

/// The cells of a band or a stack by line, box and place, each counted cyclically from the pivot's.
#[derive(Clone, Copy)]
struct Chute([[[u8; 3]; 3]; 3]);

impl Chute {
    #[inline(always)]
    fn triad(&self, line: usize, block: usize) -> [usize; 3] {
        let [a, b, c] = self.0[line][block];
        [a.into(), b.into(), c.into()]
    }
}

/// The band and the stack around each pivot.
static CHUTES: [[Chute; 2]; 81] = {
    let mut chutes = [[Chute([[[0; 3]; 3]; 3]); 2]; 81];
    let mut index = 0;
    while index < 81 * 27 {
        let row = index / 27 / 9;
        let column = index / 27 % 9;
        let line = index / 9 % 3;
        let block = index / 3 % 3;
        let place = index % 3;
        let [band, stack] = &mut chutes[index / 27];
        band.0[line][block][place] = 9 * stepped(row, 0, line) + stepped(column, block, place);
        stack.0[line][block][place] = 9 * stepped(row, block, place) + stepped(column, 0, line);
        index += 1;
    }
    chutes
};

/// A row or column, so many boxes on and so many places on within the box.
const fn stepped(line: usize, blocks: usize, places: usize) -> u8 {
    ((line / 3 + blocks) % 3 * 3 + (line + places) % 3) as u8
}

const OTHER_CHUTES: [[usize; 6]; 3] = [[3, 4, 5, 6, 7, 8], [0, 1, 2, 6, 7, 8], [0, 1, 2, 3, 4, 5]];

static PEERS: [[u8; 20]; 81] = {
    let mut peers = [[0; 20]; 81];
    let mut index = 0;
    while index < 81 * 20 {
        let mut rest = Cell::new(index / 20).peers().0;
        let mut skipped = 0;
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
    let mut ranks = [[V::NONE; 9]; N];
    let mut rest = digits_of(boards, cell);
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
