//! Tells on which digits a pattern within one digit's board can remove anything.
//!
//! A *template* puts a digit once in every house, within its board. Fish, colours and the like argue only from that,
//! so they never remove a spot of a template. Once the short X-chains are gone, most boards have no other spots.
//!
//! In a band, a template takes one column of each stack. There are 27 such *choices*, and a set of them is a word.
//! All 27 bands of the nine digits go through the same straight code, which compiles to vector instructions.

use std::array::from_fn;

use crate::solver::grid::{Cells, Digits, Position};
use crate::solver::simd::native::natively;

/// For each stack and each of its columns, the choices that take it.
const TAKING: [[u32; 3]; 3] = [
    [0o111_111_111, 0o222_222_222, 0o444_444_444],
    [0o007_007_007, 0o070_070_070, 0o700_700_700],
    [0o000_000_777, 0o000_777_000, 0o777_000_000],
];

/// The digits with a spot that is in no template.
pub(super) fn digits_with_stray_spots(position: &Position) -> Digits {
    with_strays(position, |strays| {
        let is_stray = |digit: usize| strays[digit] | strays[9 + digit] | strays[18 + digit] != 0;
        Digits((0..9).fold(0, |digits, digit| digits | u16::from(is_stray(digit)) << digit))
    })
}

/// Those spots, by digit.
pub(crate) fn strays(position: &Position) -> [Cells; 9] {
    with_strays(position, |strays| {
        let band = |digit: usize, band: usize| u128::from(strays[9 * band + digit]) << (27 * band);
        from_fn(|digit| Cells(band(digit, 0) | band(digit, 1) | band(digit, 2)))
    })
}

#[inline(always)]
fn with_strays<T>(position: &Position, read: impl FnOnce(&[u32; 32]) -> T) -> T {
    natively!(|| {
        // Entry 9 × band + digit. The spare entries fill the last vector.
        let mut bands = [0; 32];
        let mut fitting = [0; 64];
        let mut strays = [0; 32];
        for (digit, board) in position.boards.iter().enumerate() {
            for band in 0..3 {
                bands[9 * band + digit] = (board.0 >> (27 * band)) as u32;
            }
        }
        for at in 0..32 {
            let triads = Triads::new(bands[at]);
            fitting[at] = triads.fitting_with(0) | triads.fitting_with(1) | triads.fitting_with(2);
        }
        // A digit's other two bands are then 9 and 18 entries on.
        fitting.copy_within(..27, 27);
        for at in 0..32 {
            strays[at] = stray_spots(bands[at], completing(fitting[at + 9], fitting[at + 18]));
        }
        read(&strays)
    })
}

/// For each row of a band and each stack, the choices whose column in that stack has a spot on that row.
struct Triads([[u32; 3]; 3]);

impl Triads {
    #[inline(always)]
    fn new(band: u32) -> Self {
        let mut triads = [[0; 3]; 3];
        for (row, triads) in triads.iter_mut().enumerate() {
            for (stack, triad) in triads.iter_mut().enumerate() {
                let [a, b, c] = from_fn(|column| (band >> (9 * row + 3 * stack + column) & 1).wrapping_neg());
                *triad = a & TAKING[stack][0] | b & TAKING[stack][1] | c & TAKING[stack][2];
            }
        }
        Self(triads)
    }

    /// The choices that fit the band with the first row's digit in this stack.
    #[inline(always)]
    fn fitting_with(&self, stack: usize) -> u32 {
        self.0[0][stack] & self.fitting_around(0, stack)
    }

    /// The choices that fit the other two rows in the other two stacks.
    #[inline(always)]
    fn fitting_around(&self, row: usize, stack: usize) -> u32 {
        let upper = self.0[(row + 1) % 3];
        let lower = self.0[(row + 2) % 3];
        let left = (stack + 1) % 3;
        let right = (stack + 2) % 3;
        upper[left] & lower[right] | upper[right] & lower[left]
    }
}

/// The choices that take just the columns which a choice of `a` and one of `b` leave.
#[inline(always)]
fn completing(a: u32, b: u32) -> u32 {
    // In each stack, one band's column is one step on from the third band's, and the other's two steps.
    #[inline(always)]
    fn either_way<const STACK: usize>(a: u32, b: u32, rest: impl Fn(u32, u32) -> u32) -> u32 {
        let step = 3u32.pow(STACK as u32);
        let [first, _, last] = TAKING[STACK];
        let right = |choices: u32| (choices & !last) << step | (choices & last) >> (2 * step);
        let left = |choices: u32| (choices & !first) >> step | (choices & first) << (2 * step);
        rest(right(a), left(b)) | rest(left(a), right(b))
    }
    either_way::<0>(a, b, |a, b| either_way::<1>(a, b, |a, b| either_way::<2>(a, b, |a, b| a & b)))
}

/// The spots of a band through which none of these choices fits.
#[inline(always)]
fn stray_spots(band: u32, choices: u32) -> u32 {
    let triads = Triads::new(band);
    let in_row = |row: usize| {
        let mut strays = 0;
        for (stack, taking) in TAKING.iter().enumerate() {
            let fitting = choices & triads.fitting_around(row, stack);
            for (column, taking) in taking.iter().enumerate() {
                strays |= u32::from(fitting & taking == 0) << (9 * row + 3 * stack + column);
            }
        }
        strays
    };
    band & (in_row(0) | in_row(1) | in_row(2))
}
