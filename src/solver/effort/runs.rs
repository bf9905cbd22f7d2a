//! Many players who each place one single at a time, drawn by how visible it is.
//!
//! The plain way looks for all singles again after each placement, in each run. Knowing the solution makes that much
//! quicker. Call a wrong candidate a *rival*. It is left as long as four cells are open: its own, and those that hold
//! its digit in its row, column and box. A cell is a single once it has no rival of one kind. So a run's whole state
//! is which cells are open, and all runs go through the same rivals together, one run in each bit of a word.

use crate::solver::grid::{Cell, Cells, Digit, Position, Puzzle};
use crate::solver::simd::native::natively;

const RUNS: usize = 64;
/// So few open cells take no search.
const LAST_CELLS: usize = 20;

// How visible each kind of single is.
const IN_BOX: u16 = 32;
/// A hidden single in a line, or in a box once other boxes have pointed.
const LESS_PLAIN: u16 = 13;
const NAKED: u16 = 1;
/// Counts as visible at every step, which bounds the time of a search.
const FLOOR: u16 = 13;
/// A single of the digit that was just placed is this many times as visible.
const SAME_DIGIT: u16 = 11;

/// A set of runs.
type Mask = u64;
/// A number for each run.
type ByRun = [u16; RUNS];

/// A wrong candidate, by the numbers that the open cells have in a [`Runs`].
#[derive(Clone, Copy)]
struct Rival {
    cell: u8,
    /// The cells that hold its digit.
    by_row: u8,
    by_column: u8,
    by_box: u8,
    /// All runs if the holder of its box is in another row, and the same for the column. Else none.
    off_row: Mask,
    off_column: Mask,
    /// The runs in which it is left.
    is_left: Mask,
}

impl Rival {
    #[inline(always)]
    fn numbers(&self) -> [usize; 4] {
        [self.cell, self.by_row, self.by_column, self.by_box].map(|number| usize::from(number) % 128)
    }
}

/// The runs in which a cell's digit still has a rival of each kind.
#[derive(Clone, Copy, Default)]
struct Rivalled {
    in_cell: Mask,
    in_row: Mask,
    in_column: Mask,
    /// In its box, but outside its row, and outside its column. Without such a rival, the box points along that line.
    off_row: Mask,
    off_column: Mask,
    in_box_after_pointing: Mask,
}

/// Numbers are taken modulo its length, so that no index needs a check.
type ByCell<T> = [T; 128];

struct Runs {
    /// By the number of an open cell. The cells to fill come first.
    digits: Vec<Digit>,
    is_open: ByCell<Mask>,
    rivalled: ByCell<Rivalled>,
    rivals: Vec<Rival>,
    last_digit: ByRun,
    /// The cells that are a single in some run, each with the sum of the visibilities up to it.
    offers: Vec<(ByRun, u8)>,
}

/// The mean over all runs of the sum of 1 ÷ visibility, as they place the `filled` cells, which singles can fill.
pub(super) fn searches(position: &Position, solution: &Puzzle, filled: Cells) -> f64 {
    let open = position.open.len();
    let steps = filled.len().min(open.saturating_sub(LAST_CELLS));
    if steps == 0 {
        return 0.0;
    }
    natively!(|| {
        let mut runs = Runs::new(position, solution, filled);
        let mut searches = [0.0; RUNS];
        for left in (open - steps + 1..=open).rev() {
            runs.survey();
            if left % 8 == 0 {
                runs.rivals.retain(|rival| rival.is_left != 0);
            }
            let visible = runs.list_offers(filled.len());
            for run in 0..RUNS {
                searches[run] += 1.0 / f32::from(FLOOR + visible[run]);
            }
            runs.place(draws(left, visible));
        }
        searches.into_iter().map(f64::from).sum::<f64>() / RUNS as f64
    })
}

/// For each run a number below its total. They are evenly spaced, in an order that changes with each step.
#[inline(always)]
fn draws(left: usize, totals: ByRun) -> ByRun {
    let mixed = (left as u32).wrapping_mul(0x9E37_79B1);
    let stride = ((mixed >> 16 | 1) << 10) as u16;
    let mut draws = [0; RUNS];
    for run in 0..RUNS {
        let share = (run as u16).wrapping_mul(stride).wrapping_add(mixed as u16);
        draws[run] = ((u32::from(totals[run]) * u32::from(share)) >> 16) as u16;
    }
    draws
}

impl Runs {
    #[inline(always)]
    fn new(position: &Position, solution: &Puzzle, filled: Cells) -> Self {
        let mut digits = Vec::with_capacity(81);
        let mut numbers = [0; 81];
        let mut holders = [[0; 9]; 27];
        for cell in filled.into_iter().chain(position.open - filled) {
            let digit = solution.given(cell).unwrap_or_default();
            numbers[cell.index()] = digits.len() as u8;
            cell.houses().iter().for_each(|house| holders[house.index()][digit.index()] = digits.len() as u8);
            digits.push(digit);
        }
        let mut rivals = Vec::with_capacity(256);
        for digit in Digit::all() {
            position.spots(digit).for_each(|spot: Cell| {
                let cell = numbers[spot.index()];
                let [by_row, by_column, by_box] =
                    spot.houses().map(|house| holders[house.index()][digit.index()]);
                if by_box != cell {
                    let [off_row, off_column] =
                        [by_row, by_column].map(|holder| if holder == by_box { 0 } else { Mask::MAX });
                    rivals.push(Rival {
                        cell,
                        by_row,
                        by_column,
                        by_box,
                        off_row,
                        off_column,
                        is_left: Mask::MAX,
                    });
                }
            });
        }
        Self {
            offers: Vec::with_capacity(digits.len()),
            digits,
            is_open: [Mask::MAX; 128],
            rivalled: [Rivalled::default(); 128],
            rivals,
            last_digit: [0; RUNS],
        }
    }

    /// Works out `rivalled`.
    #[inline(always)]
    fn survey(&mut self) {
        let Self { is_open, rivalled, rivals, .. } = self;
        rivalled[..self.digits.len()].fill(Rivalled::default());
        for rival in &mut *rivals {
            let [cell, by_row, by_column, by_box] = rival.numbers();
            rival.is_left = is_open[cell] & is_open[by_row] & is_open[by_column] & is_open[by_box];
            rivalled[cell].in_cell |= rival.is_left;
            rivalled[by_row].in_row |= rival.is_left;
            rivalled[by_column].in_column |= rival.is_left;
            rivalled[by_box].off_row |= rival.is_left & rival.off_row;
            rivalled[by_box].off_column |= rival.is_left & rival.off_column;
        }
        for rival in &*rivals {
            let [_, by_row, by_column, by_box] = rival.numbers();
            let pointed_along_row = rival.off_row & !rivalled[by_row].off_row;
            let pointed_along_column = rival.off_column & !rivalled[by_column].off_column;
            rivalled[by_box].in_box_after_pointing |=
                rival.is_left & !(pointed_along_row | pointed_along_column);
        }
    }

    /// Works out `offers` among so many cells, and returns the sum of all their visibilities.
    #[inline(always)]
    fn list_offers(&mut self, cells: usize) -> ByRun {
        let mut total = [0; RUNS];
        self.offers.clear();
        for (cell, digit) in (0..).zip(&self.digits[..cells]) {
            let it = &self.rivalled[usize::from(cell)];
            let is_open = self.is_open[usize::from(cell)];
            let in_box = is_open & !(it.off_row | it.off_column);
            let hidden = is_open & !(it.in_row & it.in_column & it.in_box_after_pointing);
            let single = hidden | is_open & !it.in_cell;
            if single == 0 {
                continue;
            }
            let mut visibility = [0; RUNS];
            add_where(&mut visibility, single, NAKED);
            add_where(&mut visibility, hidden, LESS_PLAIN - NAKED);
            add_where(&mut visibility, in_box, IN_BOX - LESS_PLAIN);
            for run in 0..RUNS {
                total[run] += visibility[run]
                    * if self.last_digit[run] == u16::from(digit.value()) { SAME_DIGIT } else { 1 };
            }
            self.offers.push((total, cell));
        }
        total
    }

    /// Each run fills the first cell whose sum is above its draw.
    #[inline(always)]
    fn place(&mut self, draws: ByRun) {
        let mut chosen = [0_u16; RUNS];
        for (sum, _) in &self.offers {
            for run in 0..RUNS {
                chosen[run] += u16::from(sum[run] <= draws[run]);
            }
        }
        for (run, place) in chosen.into_iter().enumerate() {
            let cell = usize::from(self.offers[usize::from(place)].1);
            self.is_open[cell] &= !(1 << run);
            self.last_digit[run] = self.digits[cell].value().into();
        }
    }
}

/// Sixteen runs at a time, which compiles to vector code.
#[inline(always)]
fn add_where(numbers: &mut ByRun, runs: Mask, amount: u16) {
    const BITS: [u16; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
    for (part, numbers) in numbers.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let runs = (runs >> (16 * part)) as u16;
        for lane in 0..16 {
            numbers[lane] += if runs & BITS[lane] != 0 { amount } else { 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::grid::{Bands, House};
    use crate::solver::technique::{Findings, Scope, View, interactions};
    use crate::solver::{Solutions, solve};

    /// One run after the other, each looking at the candidates as a player would.
    fn plain_searches(start: &Position, solution: &Puzzle, filled: Cells) -> f64 {
        let mut searches = 0.0;
        for run in 0..RUNS {
            let mut position = *start;
            let mut last_digit = None;
            while position.open.len() > LAST_CELLS && position.open.meets(filled) {
                let mut pointing = Findings::new();
                interactions::pointing(&View::new(&position), Scope::default(), &mut pointing);
                let visibility = |cell: Cell| {
                    let digit = solution.given(cell).unwrap();
                    let spots = position.spots(digit);
                    let pointed = spots - pointing.removals[digit.index()];
                    let is_alone = |spots: Cells, house: House| !(spots & house.cells()).has_several();
                    let [row, column, block] = cell.houses();
                    let plain = match () {
                        () if is_alone(spots, block) => IN_BOX,
                        () if is_alone(spots, row) || is_alone(spots, column) || is_alone(pointed, block) => {
                            LESS_PLAIN
                        }
                        () => NAKED * u16::from(position.digits(cell).len() == 1),
                    };
                    plain * if last_digit == Some(digit) { SAME_DIGIT } else { 1 }
                };
                let tickets =
                    (filled & position.open).into_iter().flat_map(|cell| vec![cell; visibility(cell).into()]);
                let tickets = Vec::from_iter(tickets);
                searches += 1.0 / (f64::from(FLOOR) + tickets.len() as f64);
                let cell =
                    tickets[usize::from(draws(position.open.len(), [tickets.len() as u16; RUNS])[run])];
                last_digit = solution.given(cell);
                position.place(cell, last_digit.unwrap());
            }
        }
        searches / RUNS as f64
    }

    #[test]
    fn the_runs_in_bits_are_the_plain_ones() {
        for puzzle in (0..12).map(Puzzle::random_minimal) {
            let Solutions::One(solution) = solve(&puzzle) else { unreachable!() };
            let start = Position::new(&puzzle);
            let mut bands = Bands::unswept(&start);
            bands.settle();
            let filled = start.open - bands.open();
            let difference = searches(&start, &solution, filled) - plain_searches(&start, &solution, filled);
            assert!(difference.abs() < 1e-5, "{puzzle}");
        }
    }
}
