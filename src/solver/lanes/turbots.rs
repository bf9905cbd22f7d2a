//! Turbot fish and their special cases, where pointing and claiming have nothing left to remove.
//!
//! The search starts from a [stray](super::templates), the spot that would lose the digit, and meets in the middle:
//!
//! ```text
//!                     ┌─ false ══ true ── false ─┐        ── weak link
//! suppose it is true ─┤                          ║        ══ strong link
//!                     └─ false ══ true ── false ─┘
//! ```
//!
//! Two true cells that see each other close a turbot fish. Its four cells differ, as three cells that all see each
//! other lie in one house. Two false ends of a strong link close an X-chain of six cells, which is only noted.
//!
//! Each lane picks its own digit and goes through its own strays, so the cost is that of the lane with the most.

use std::ops::Range;

use super::houses::{
    Few, Houses, Triads, any, box_of, cell, column_of, count_nine, equals, pick_first, several, thrice,
};
use super::packed::NO_X_CHAIN;
use super::templates::find_strays;
use super::{CellPlanes, Lanes, boards};
use crate::solver::catalogue::Turbot;
use crate::solver::grid::HOUSE_CELLS;
use crate::solver::simd::{Vector, vectorized};

/// What a search has found. Its memory serves the next.
pub(super) struct Turbots<V> {
    /// The digit that each lane has picked, and where its victims are.
    picks: Vec<([V; 9], Range<usize>)>,
    victims: Vec<Victim<V>>,
}

impl<V> Turbots<V> {
    pub(super) fn new() -> Self {
        Self { picks: Vec::new(), victims: Vec::new() }
    }
}

/// One spot in each lane.
struct Victim<V> {
    rows: [[V; 3]; 3],
    columns: [[V; 3]; 3],
    /// By [`Turbot`]: the lanes in which one removes it.
    of: [V; 3],
}

impl<V: Vector> Lanes<V> {
    /// For each digit, those of `lanes` in which it has a stray.
    pub(crate) fn stray_digits(&mut self, lanes: V) -> [V; 9] {
        let boards = boards(&mut self.planes).0;
        let strays = self.scratch.first_chunk_mut().expect("it fits");
        vectorized!(V, || {
            let mut digits = [V::NONE; 9];
            for digit in 0..9 {
                digits[digit] = lanes & find_strays(&boards[digit], strays);
            }
            digits
        })
    }

    /// Finds all turbot fish in `lanes`, for [`Self::sweep_turbots`], and notes which lanes have no short X-chain.
    pub(crate) fn find_turbots(&mut self, lanes: V, mut stray_digits: [V; 9]) {
        let Turbots { picks, victims } = &mut self.turbots;
        picks.clear();
        victims.clear();
        vectorized!(V, || {
            let boards = boards(&mut self.planes).0;
            let mut has_chain = V::NONE;
            let mut board = [V::NONE; 81];
            let mut strays = [V::NONE; 81];
            while let Some((digits, _)) = pick_first(&mut stray_digits) {
                for cell in 0..81 {
                    board[cell] = V::NONE;
                    for digit in 0..9 {
                        board[cell] |= boards[digit][cell] & digits[digit];
                    }
                }
                find_strays(&board, &mut strays);
                let strong = strong_links(&board);
                let first = victims.len();
                while let Some(supposed) = take_first(&mut strays) {
                    if let Some(of) = suppose(&board, &strong, &supposed, &mut has_chain) {
                        victims.push(Victim { rows: supposed.rows, columns: supposed.columns, of });
                    }
                }
                picks.push((digits, first..victims.len()));
            }
            self.planes[NO_X_CHAIN] = lanes & !has_chain;
        });
    }

    /// Makes the removals of one kind of turbot fish in `lanes`. Returns where there were any.
    pub(crate) fn sweep_turbots(&mut self, kind: Turbot, lanes: V) -> V {
        vectorized!(V, || {
            let boards = boards(&mut self.planes).0;
            let mut fired = V::NONE;
            for (digits, victims) in &self.turbots.picks {
                let mut cells = [V::NONE; 81];
                let mut any = V::NONE;
                for Victim { rows, columns, of } in &self.turbots.victims[victims.clone()] {
                    let lanes = lanes & of[kind as usize];
                    if lanes.any() {
                        any |= lanes;
                        for (cells, &row) in cells.as_chunks_mut::<9>().0.iter_mut().zip(rows.as_flattened())
                        {
                            thrice!(stack, column => {
                                cells[3 * stack + column] |= lanes & row & columns[stack][column];
                            });
                        }
                    }
                }
                for (board, &digit) in boards.iter_mut().zip(digits) {
                    if (any & digit).any() {
                        for cell in 0..81 {
                            board[cell] &= !(cells[cell] & digit);
                        }
                    }
                }
                fired |= any;
            }
            fired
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

/// Takes one cell off the board in each lane, and returns its houses. `None` if no lane has one.
#[inline(always)]
fn take_first<V: Vector>(board: &mut CellPlanes<V>) -> Option<Houses<V>> {
    let mut first = Houses::all(V::NONE);
    let mut taken = V::NONE;
    thrice!(band => {
        let before_band = taken;
        thrice!(row => {
            let before_row = taken;
            thrice!(stack, column => {
                let spot = &mut board[cell(band, stack, row, column)];
                first.columns[stack][column] |= *spot & !taken;
                (*spot, taken) = (*spot & taken, taken | *spot);
            });
            first.rows[band][row] = taken & !before_row;
        });
        first.boxes[band] = [taken & !before_band; 3];
    });
    thrice!(band, stack => { first.boxes[band][stack] &= any(first.columns[stack]) });
    taken.any().then_some(first)
}

/// Supposes a spot in each lane, and returns where each [`Turbot`] removes it, if any does. Adds to `has_chain` where
/// an X-chain of up to six cells does.
#[inline(always)]
fn suppose<V: Vector>(
    board: &CellPlanes<V>,
    strong: &Houses<V>,
    supposed: &Houses<V>,
    has_chain: &mut V,
) -> Option<[V; 3]> {
    // The spot's own houses are settled, so it may go with its peers.
    let mut rest = [V::NONE; 81];
    let mut false_cells = Triads::all(V::NONE);
    thrice!(band, stack => {
        let mut cells = box_of(board, band, stack);
        thrice!(row, column => {
            let is_peer = supposed.at(band, stack, row, column);
            rest[cell(band, stack, row, column)] = cells[row][column] & !is_peer;
            cells[row][column] &= is_peer;
        });
        false_cells.set_box(band, stack, &cells);
    });
    let strong = strong.with(
        supposed,
        #[inline(always)]
        |strong, own| strong & !own,
    );
    let forcing = strong.with(
        &false_cells.houses(),
        #[inline(always)]
        |strong, has_false| strong & has_false,
    );

    let mut true_cells = Triads::all(V::NONE);
    thrice!(band, stack => {
        let mut cells = box_of(&rest, band, stack);
        thrice!(row, column => { cells[row][column] &= forcing.at(band, stack, row, column) });
        true_cells.set_box(band, stack, &cells);
    });
    let turbot = true_cells.crowd_a_house();
    let mut victim = None;
    if turbot.any() {
        let [skyscraper, kite] = special_cases(&rest, &forcing);
        victim = Some([skyscraper, kite, turbot]);
    }

    *has_chain |= turbot;
    let mut unsettled = V::NONE;
    thrice!(band, row => { unsettled |= supposed.rows[band][row] });
    if (unsettled & !*has_chain).any() {
        true_cells.peers().strike(&mut rest);
        let lost = strong.with(
            &Triads::occupied(&rest).houses(),
            #[inline(always)]
            |strong, left| strong & !left,
        );
        thrice!(major, minor => {
            *has_chain |= lost.rows[major][minor] | lost.columns[major][minor] | lost.boxes[major][minor];
        });
    }
    victim
}

/// Where the cells that rows force share a column or the other way round, and where one of each kind share a box.
#[inline(always)]
fn special_cases<V: Vector>(rest: &CellPlanes<V>, forcing: &Houses<V>) -> [V; 2] {
    let mut lines = Triads::all(V::NONE);
    let mut skyscraper = V::NONE;
    let mut kite = V::NONE;
    thrice!(band, stack => {
        let mut by_rows = box_of(rest, band, stack);
        let mut by_columns = by_rows;
        thrice!(row, column => {
            by_rows[row][column] &= forcing.rows[band][row];
            by_columns[row][column] &= forcing.columns[stack][column];
        });
        let mut in_row = V::NONE;
        let mut in_column = V::NONE;
        let mut rows = [V::NONE; 3];
        let mut columns = [V::NONE; 3];
        thrice!(line => {
            let down = Few::of(column_of(&by_rows, line));
            let across = Few::of(by_columns[line]);
            (lines.down[band][stack][line], lines.across[band][stack][line]) = (down.once, across.once);
            skyscraper |= down.twice | across.twice;
            (in_row, in_column) = (in_row | down.once, in_column | across.once);
            rows[line] = across.once | any(by_rows[line]);
            columns[line] = down.once | any(column_of(&by_columns, line));
        });
        kite |= in_row & in_column & (several(rows) | several(columns));
    });
    thrice!(major, minor => {
        skyscraper |= several(lines.of_row(major, minor)) | several(lines.of_column(major, minor));
    });
    [skyscraper, kite]
}
