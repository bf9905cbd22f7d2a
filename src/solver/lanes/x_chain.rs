//! Tells whether a board has an X-chain of up to six cells that removes something. Few do, so the finders of all
//! its special cases need look at only those.
//!
//! The search starts from the spot that would lose the digit, and meets in the middle:
//!
//! ```text
//!                     ┌─ false ══ true ── false ─┐        ── weak link
//! suppose it is true ─┤                          ║        ══ strong link
//!                     └─ false ══ true ── false ─┘
//! ```
//!
//! A chain exists if both ends of a strong link come out false, or if two true cells see each other. Each lane
//! goes through its own spots, so the cost is that of the board with the most.

use super::houses::{Houses, Triads, box_of, cell, count_nine, equals, thrice};
use super::{CellPlanes, Lanes, boards};
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::{Vector, vectorized};

/// The longest chain that [`Lanes::has_x_chains`] sees.
pub(crate) const X_CHAIN_CELLS: usize = 6;

impl<V: Vector> Lanes<V> {
    /// The lanes in which `x-chain:4` and `x-chain:6` would remove something from the first board.
    pub(crate) fn has_x_chains(&mut self) -> [V; 2] {
        vectorized!(V, || {
            let board = &boards(&mut self.planes).0[0];
            let (strong, mut untried, mut found) = (strong_links(board), *board, [V::NONE; 2]);
            loop {
                let (supposed, lanes) = take_first(&mut untried);
                if !(lanes & !found[0]).any() {
                    return found;
                }
                let [short, long] = is_refuted(board, &strong, &supposed);
                found = [found[0] | short, found[1] | short | long];
            }
        })
    }
}

/// The houses with exactly two spots.
#[inline(always)]
fn strong_links<V: Vector>(board: &CellPlanes<V>) -> Houses<V> {
    let mut strong = [V::NONE; 27];
    for (strong, cells) in strong.iter_mut().zip(&HOUSE_CELLS) {
        let mut spots = [V::NONE; 9];
        for place in 0..9 {
            spots[place] = board[usize::from(cells[place])];
        }
        *strong = equals(count_nine(&spots), 2);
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

/// Takes one cell off the board in each lane. Returns its triads, and the lanes that had one.
#[inline(always)]
fn take_first<V: Vector>(board: &mut CellPlanes<V>) -> (Triads<V>, V) {
    let (mut first, mut taken) = (Triads::all(V::NONE), V::NONE);
    thrice!(band, stack => {
        let mut cells = box_of(board, band, stack);
        thrice!(row, column => {
            let spot = cells[row][column];
            (cells[row][column], board[cell(band, stack, row, column)]) = (spot & !taken, spot & taken);
            taken |= spot;
        });
        first.set_box(band, stack, &cells);
    });
    (first, taken)
}

#[inline(always)]
fn is_refuted<V: Vector>(board: &CellPlanes<V>, strong: &Houses<V>, supposed: &Triads<V>) -> [V; 2] {
    let (seen, mut rest, mut false_cells) = (supposed.peers(), [V::NONE; 81], Triads::all(V::NONE));
    thrice!(band, stack => {
        let mut cells = box_of(board, band, stack);
        thrice!(row, column => {
            let is_peer = seen.across[band][stack][row] | seen.down[band][stack][column];
            rest[cell(band, stack, row, column)] = cells[row][column] & !is_peer;
            cells[row][column] &= is_peer;
        });
        false_cells.set_box(band, stack, &cells);
    });

    let (forcing, mut true_cells) = (false_cells.houses().and(strong), Triads::all(V::NONE));
    thrice!(band, stack => {
        let mut cells = box_of(&rest, band, stack);
        thrice!(row, column => {
            cells[row][column] &= forcing.rows[band][row] | forcing.columns[stack][column] | forcing.boxes[band][stack];
        });
        true_cells.set_box(band, stack, &cells);
    });
    let short = true_cells.crowd_a_house() | loses_a_link(&rest, strong);

    true_cells.peers().strike(&mut rest);
    [short, loses_a_link(&rest, strong)]
}

#[inline(always)]
fn loses_a_link<V: Vector>(rest: &CellPlanes<V>, strong: &Houses<V>) -> V {
    let (left, mut lost) = (Triads::occupied(rest).houses(), V::NONE);
    thrice!(major, minor => {
        lost |= strong.rows[major][minor] & !left.rows[major][minor];
        lost |= strong.columns[major][minor] & !left.columns[major][minor];
        lost |= strong.boxes[major][minor] & !left.boxes[major][minor];
    });
    lost
}

impl<V: Vector> Houses<V> {
    #[inline(always)]
    fn and(mut self, other: &Self) -> Self {
        thrice!(major, minor => {
            self.rows[major][minor] &= other.rows[major][minor];
            self.columns[major][minor] &= other.columns[major][minor];
            self.boxes[major][minor] &= other.boxes[major][minor];
        });
        self
    }
}
