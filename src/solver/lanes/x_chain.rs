//! Tells which digits have an X-chain of up to six cells that removes something. Few do, so the finders of all
//! its special cases need look at only those.
//!
//! The search starts from the cell that would lose the digit, and meets in the middle:
//!
//! ```text
//!                     ┌─ false ══ true ── false ─┐        ── weak link
//! suppose it is true ─┤                          ║        ══ strong link
//!                     └─ false ══ true ── false ─┘
//! ```
//!
//! A chain exists if both ends of a strong link come out false, or if two true cells see each other.

use super::houses::{Houses, Triads, any, cell, count_nine, thrice};
use super::{Board, Lanes, boards};
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::Vector;

/// The longest chain that [`Lanes::digits_with_x_chains`] sees.
pub(crate) const X_CHAIN_CELLS: usize = 6;

impl<V: Vector> Lanes<V> {
    /// For each digit, the lanes in which `x-chain:6` would remove it somewhere.
    pub(crate) fn digits_with_x_chains(&mut self) -> [V; 9] {
        V::vectorized(
            #[inline(always)]
            || {
                let mut found = [V::NONE; 9];
                for (found, board) in found.iter_mut().zip(boards(&mut self.planes).0) {
                    let strong = strong_links(board);
                    let mut rest = *board;
                    for supposed in 0..81 {
                        *found |= board[supposed] & is_refuted(board, &mut rest, &strong, supposed);
                    }
                }
                found
            },
        )
    }
}

/// The houses with exactly two spots.
#[inline(always)]
fn strong_links<V: Vector>(board: &Board<V>) -> Houses<V> {
    let mut strong = [V::NONE; 27];
    for (strong, cells) in strong.iter_mut().zip(&HOUSE_CELLS) {
        let mut spots = [V::NONE; 9];
        for place in 0..9 {
            spots[place] = board[usize::from(cells[place])];
        }
        let [one, two, four, _] = count_nine(&spots);
        *strong = two & !one & !four;
    }
    let mut houses = Houses::all(V::NONE);
    thrice!(major, minor => {
        let index = major * 3 + minor;
        houses.rows[major][minor] = strong[index];
        houses.columns[major][minor] = strong[9 + index];
        houses.boxes[major][minor] = strong[18 + index];
    });
    houses
}

/// `rest` is a copy of `board`, and is one again afterwards.
#[inline(always)]
fn is_refuted<V: Vector>(board: &Board<V>, rest: &mut Board<V>, strong: &Houses<V>, supposed: usize) -> V {
    let (band, stack, row, column) = (supposed / 27, supposed % 9 / 3, supposed / 9 % 3, supposed % 3);
    // The strong links with an end among the false cells.
    let mut forcing = Houses::all(V::NONE);
    thrice!(major, minor => {
        let (in_column, in_row) = (cell(major, stack, minor, column), cell(band, major, row, minor));
        let in_box = cell(band, stack, major, minor);
        forcing.rows[major][minor] = board[in_column];
        forcing.columns[major][minor] = board[in_row];
        (rest[in_column], rest[in_row], rest[in_box]) = (V::NONE, V::NONE, V::NONE);
    });
    thrice!(other => {
        forcing.boxes[band][other] = any(forcing.columns[other]);
        forcing.boxes[other][stack] = any(forcing.rows[other]);
    });
    thrice!(line, along => {
        forcing.rows[band][line] |= board[cell(band, stack, line, along)];
        forcing.columns[stack][line] |= board[cell(band, stack, along, line)];
    });
    thrice!(major, minor => {
        forcing.rows[major][minor] &= strong.rows[major][minor];
        forcing.columns[major][minor] &= strong.columns[major][minor];
        forcing.boxes[major][minor] &= strong.boxes[major][minor];
    });

    let mut true_cells = Triads::all(V::NONE);
    thrice!(band, stack => {
        let mut cells = [[V::NONE; 3]; 3];
        thrice!(row, column => {
            let forced = forcing.rows[band][row] | forcing.columns[stack][column] | forcing.boxes[band][stack];
            cells[row][column] = rest[cell(band, stack, row, column)] & forced;
        });
        true_cells.set_box(band, stack, &cells);
    });
    let mut refuted = true_cells.crowd_a_house();

    let mut left = *rest;
    true_cells.peers().strike(&mut left);
    let mut occupied = Triads::occupied(&left).houses();
    (occupied.rows[band][row], occupied.columns[stack][column]) = (V::ALL, V::ALL);
    occupied.boxes[band][stack] = V::ALL;
    thrice!(major, minor => {
        refuted |= strong.rows[major][minor] & !occupied.rows[major][minor];
        refuted |= strong.columns[major][minor] & !occupied.columns[major][minor];
        refuted |= strong.boxes[major][minor] & !occupied.boxes[major][minor];
        for peer in [cell(major, stack, minor, column), cell(band, major, row, minor), cell(band, stack, major, minor)] {
            rest[peer] = board[peer];
        }
    });
    refuted
}
