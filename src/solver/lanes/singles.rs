//! Naked and hidden singles, and the watch for contradictions.
//!
//! A round has three passes, each of which keeps few enough planes at hand for them to stay in registers:
//!
//! 1. Cell by cell, a hidden single drives out the other digits of its cell. All singles are then naked.
//! 2. Digit by digit, the singles strike their peers, and what is left is counted in each house.
//! 3. Cell by cell, the digits are counted.
//!
//! Cells that were placed earlier count as singles again, which changes nothing.

use super::houses::{Few, Houses, any, cell, thrice};
use super::{CellPlanes, Lanes, boards, zeroed};
use crate::solver::simd::{Vector, vectorized};

/// What the cells of each lane look like.
#[derive(Clone, Copy)]
pub(crate) struct Survey<V> {
    /// The round placed a digit.
    pub placed: V,
    /// An open cell has one candidate.
    pub naked_single: V,
    /// A digit has one spot in a house. Only a round can tell that from a placed digit, so before one it is all lanes.
    pub hidden_single: V,
    /// A cell is open.
    pub open: V,
    pub dead: V,
}

/// What the last survey has counted, for the next round.
pub(super) struct Crowds<V> {
    /// The cells with several digits.
    pub cells: Box<CellPlanes<V>>,
    /// For each digit, the houses with several cells.
    houses: Box<[Houses<V>; 9]>,
}

impl<V: Vector> Crowds<V> {
    pub(super) fn new() -> Self {
        Self { cells: zeroed(), houses: Box::new([Houses::all(V::NONE); 9]) }
    }
}

impl<V: Vector> Lanes<V> {
    /// Must come between any other change to the planes and a round.
    pub(crate) fn survey(&mut self) -> Survey<V> {
        vectorized!(V, || {
            let mut everywhere = V::ALL;
            for (board, crowded) in boards(&mut self.planes).0.iter_mut().zip(&mut *self.crowds.houses) {
                everywhere &= count_houses(
                    board,
                    crowded,
                    #[inline(always)]
                    |_, _, _, _, spot| spot,
                );
            }
            self.count_cells(V::NONE, V::ALL, !everywhere)
        })
    }

    /// Sweeps naked singles in the lanes of `naked`, and hidden singles in those of `hidden`.
    pub(crate) fn place_singles(&mut self, naked: V, hidden: V) -> Survey<V> {
        vectorized!(V, || {
            let (boards, open) = boards(&mut self.planes);
            let crowds = &mut self.crowds;
            let placed = close_cells(boards, open, crowds, naked, hidden);
            let mut hidden_single = V::NONE;
            let mut dead = V::NONE;
            for (board, crowded) in boards.iter_mut().zip(&mut *crowds.houses) {
                let taken = houses_taken(board, open);
                dead |= !count_houses(
                    board,
                    crowded,
                    #[inline(always)]
                    |band, stack, row, column, spot| {
                        spot & !(taken.at(band, stack, row, column) & open[cell(band, stack, row, column)])
                    },
                );
                let taken = taken.each();
                let crowded = crowded.each();
                for house in 0..9 {
                    thrice!(kind => {
                        // Only placed cells are left in a house that is taken.
                        dead |= taken[kind][house] & crowded[kind][house];
                        hidden_single |= !(taken[kind][house] | crowded[kind][house]);
                    });
                }
            }
            self.count_cells(placed, hidden_single, dead)
        })
    }

    #[inline(always)]
    fn count_cells(&mut self, placed: V, hidden_single: V, dead: V) -> Survey<V> {
        let (boards, open) = boards(&mut self.planes);
        let mut survey = Survey { placed, naked_single: V::NONE, hidden_single, open: V::NONE, dead };
        for cell in 0..81 {
            let mut digits = [V::NONE; 9];
            for digit in 0..9 {
                digits[digit] = boards[digit][cell];
            }
            let Few { once, twice } = Few::of_nine(&digits);
            self.crowds.cells[cell] = twice;
            survey.naked_single |= open[cell] & !twice;
            survey.open |= open[cell];
            survey.dead |= !once | (twice & !open[cell]);
        }
        survey
    }
}

/// The first pass. Returns the lanes in which it closed a cell.
#[inline(always)]
fn close_cells<V: Vector>(
    boards: &mut [CellPlanes<V>; 9],
    open: &mut CellPlanes<V>,
    crowds: &Crowds<V>,
    naked: V,
    hidden: V,
) -> V {
    let mut placed = V::NONE;
    let any_hidden = hidden.any();
    for triad in 0..27 {
        let band = triad / 9;
        let row = triad / 3 % 3;
        let stack = triad % 3;
        thrice!(column => {
            let cell = 3 * triad + column;
            let mut forced = V::NONE;
            if any_hidden {
                let mut singles = [V::NONE; 9];
                for digit in 0..9 {
                    let houses = &crowds.houses[digit];
                    let crowded = houses.rows[band][row] & houses.boxes[band][stack] & houses.columns[stack][column];
                    singles[digit] = boards[digit][cell] & !crowded;
                    forced |= singles[digit];
                }
                forced &= hidden;
                for digit in 0..9 {
                    boards[digit][cell] = singles[digit] | (boards[digit][cell] & !forced);
                }
            }
            let closing = forced | (naked & !crowds.cells[cell]);
            placed |= open[cell] & closing;
            open[cell] &= !closing;
        });
    }
    placed
}

/// The houses in which the digit is placed.
#[inline(always)]
fn houses_taken<V: Vector>(board: &CellPlanes<V>, open: &CellPlanes<V>) -> Houses<V> {
    let mut taken = Houses::all(V::NONE);
    for band in 0..3 {
        thrice!(row, stack => {
            let mut placed = [V::NONE; 3];
            thrice!(column => {
                let cell = cell(band, stack, row, column);
                placed[column] = board[cell] & !open[cell];
                taken.columns[stack][column] |= placed[column];
            });
            taken.rows[band][row] |= any(placed);
            taken.boxes[band][stack] |= any(placed);
        });
    }
    taken
}

/// Replaces each cell with what `keep` makes of it, and notes the houses that then have several. Returns the lanes
/// in which every house has one.
#[inline(always)]
fn count_houses<V: Vector>(
    board: &mut CellPlanes<V>,
    crowded: &mut Houses<V>,
    keep: impl Fn(usize, usize, usize, usize, V) -> V,
) -> V {
    let mut everywhere = V::ALL;
    for band in 0..3 {
        let mut boxes = [Few::NONE; 3];
        thrice!(row => {
            let mut in_row = Few::NONE;
            thrice!(stack => {
                let mut spots = [V::NONE; 3];
                thrice!(column => {
                    let spot = &mut board[cell(band, stack, row, column)];
                    *spot = keep(band, stack, row, column, *spot);
                    spots[column] = *spot;
                });
                (in_row, boxes[stack]) = (in_row.plus(Few::of(spots)), boxes[stack].plus(Few::of(spots)));
            });
            crowded.rows[band][row] = in_row.twice;
            everywhere &= in_row.once;
        });
        thrice!(stack => {
            crowded.boxes[band][stack] = boxes[stack].twice;
            everywhere &= boxes[stack].once;
        });
    }
    for (column, crowded) in crowded.columns.as_flattened_mut().iter_mut().enumerate() {
        let mut spots = [V::NONE; 9];
        for row in 0..9 {
            spots[row] = board[9 * row + column];
        }
        let Few { once, twice } = Few::of_nine(&spots);
        *crowded = twice;
        everywhere &= once;
    }
    everywhere
}
