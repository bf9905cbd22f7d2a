//! Naked and hidden singles, and the watch for contradictions.
//!
//! A round has two passes. The first goes digit by digit: it finds the singles and strikes their peers. The
//! second goes cell by cell: it closes the filled cells and notes those that are left with one digit.

use super::houses::{Few, Houses, Triads, cell, thrice};
use super::{CellPlanes, Lanes, boards};
use crate::solver::simd::{Vector, vectorized};

/// What the cells of each lane look like.
#[derive(Clone, Copy)]
pub(crate) struct Survey<V> {
    /// The round placed a digit.
    pub placed: V,
    /// An open cell has one candidate.
    pub naked_single: V,
    /// A cell is open.
    pub open: V,
    /// There is a contradiction. One that lies in a house shows once a round has started from it.
    pub dead: V,
}

impl<V: Vector> Lanes<V> {
    /// Must come between any other change to the planes and a round.
    pub(crate) fn survey(&mut self) -> Survey<V> {
        vectorized!(V, || self.visit_cells::<false>())
    }

    /// Sweeps naked singles in the lanes of `naked`, and hidden singles in those of `hidden`.
    pub(crate) fn place_singles(&mut self, naked: V, hidden: V) -> Survey<V> {
        vectorized!(V, || {
            for lone in self.lone.iter_mut() {
                *lone &= naked;
            }
            let mut dead = V::NONE;
            let (digits, _) = boards(&mut self.planes);
            for (board, rows) in digits.iter_mut().zip(self.scratch.as_chunks_mut().0) {
                dead |= place_digit(board, &self.lone, hidden, rows);
            }
            // An empty cell makes the contradiction last.
            for board in digits {
                board[0] &= !dead;
            }
            self.visit_cells::<true>()
        })
    }

    /// After a round, `scratch` holds for each digit the rows in which it was placed.
    #[inline(always)]
    fn visit_cells<const AFTER_ROUND: bool>(&mut self) -> Survey<V> {
        let (boards, open) = boards(&mut self.planes);
        let mut survey = Survey { placed: V::NONE, naked_single: V::NONE, open: V::NONE, dead: V::NONE };
        for row in 0..9 {
            let mut placed_in_row = [V::NONE; 9];
            for digit in 0..9 {
                placed_in_row[digit] = self.scratch[digit * 9 + row];
            }
            for cell in row * 9..row * 9 + 9 {
                let (mut digits, mut filled) = ([V::NONE; 9], V::NONE);
                for digit in 0..9 {
                    digits[digit] = boards[digit][cell];
                    // Where a digit was placed, the row has no other cell with it.
                    filled |= digits[digit] & placed_in_row[digit];
                }
                if AFTER_ROUND {
                    for digit in 0..9 {
                        digits[digit] &= placed_in_row[digit] | !filled;
                        boards[digit][cell] = digits[digit];
                    }
                    survey.placed |= open[cell] & filled;
                    open[cell] &= !filled;
                }
                let Few { once, twice } = Few::of_nine(&digits);
                self.lone[cell] = !twice;
                survey.naked_single |= open[cell] & !twice;
                survey.open |= open[cell];
                survey.dead |= !once | (twice & !open[cell]);
            }
        }
        survey
    }
}

/// Strikes the peers of a digit's singles, notes the rows that have one, and returns the lanes in which a house
/// lacks the digit or gets it twice. Cells that were placed earlier count as singles again, which changes nothing.
#[inline(always)]
fn place_digit<V: Vector>(
    board: &mut CellPlanes<V>,
    lone: &CellPlanes<V>,
    hidden: V,
    rows: &mut [V; 9],
) -> V {
    let counts = Houses::count(board);
    let (mut one_spot, mut everywhere) = (Houses::all(V::NONE), V::ALL);
    thrice!(major, minor => {
        let (row, column, block) = (counts.rows[major][minor], counts.columns[major][minor], counts.boxes[major][minor]);
        everywhere &= row.once & column.once & block.once;
        one_spot.rows[major][minor] = hidden & !row.twice;
        one_spot.columns[major][minor] = hidden & !column.twice;
        one_spot.boxes[major][minor] = hidden & !block.twice;
    });
    let mut singles = Triads::all(V::NONE);
    thrice!(band, stack => {
        let mut cells = [[V::NONE; 3]; 3];
        thrice!(row, column => {
            let cell = cell(band, stack, row, column);
            let forced = one_spot.rows[band][row] | one_spot.boxes[band][stack];
            cells[row][column] = board[cell] & (forced | one_spot.columns[stack][column] | lone[cell]);
        });
        singles.set_box(band, stack, &cells);
    });
    rows.copy_from_slice(singles.houses().rows.as_flattened());
    let dead = singles.crowd_a_house() | !everywhere;
    singles.peers().strike(board);
    dead
}
