//! Numbers the candidates of a position.

use crate::solver::grid::{Cell, Digit, House, Position};
use crate::solver::simd::native::natively;

/// A *unit* is a digit's spots in a house, or the candidates of a cell. Exactly one of them is true.
pub(in crate::solver::technique) const UNITS: usize = HOUSE_UNITS + 128;
/// The 243 units of houses, rounded up so that any byte is a valid index.
const HOUSE_UNITS: usize = 256;

#[inline(always)]
pub(in crate::solver::technique) const fn unit_of(digit: Digit, house: House) -> usize {
    27 * digit.index() + house.index()
}

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(in crate::solver::technique) struct Candidate {
    /// The units of its row, column and box.
    house_units: [u8; 3],
    /// Its place in each of the three houses.
    places: [u8; 3],
    pub cell: Cell,
    pub digit: Digit,
}

impl Candidate {
    /// The units of its row, column, box and cell. The compiler can see that they are below [`UNITS`], and so drops
    /// the bounds checks.
    #[inline(always)]
    pub(in crate::solver::technique) fn units(&self) -> [usize; 4] {
        let [row, column, block] = self.house_units;
        [row.into(), column.into(), block.into(), HOUSE_UNITS + self.cell.index() % 128]
    }
}

pub(super) static EVERY: [[Candidate; 81]; 9] = {
    let blank = Candidate { house_units: [0; 3], places: [0; 3], cell: Cell::new(0), digit: Digit::new(0) };
    let mut every = [[blank; 81]; 9];
    let mut index = 0;
    while index < 729 {
        let digit = Digit::new(index / 81);
        let cell = Cell::new(index % 81);
        let [row, column, block] = cell.houses();
        let across = cell.column() as u8;
        let down = cell.row() as u8;
        let house_units =
            [unit_of(digit, row) as u8, unit_of(digit, column) as u8, unit_of(digit, block) as u8];
        let places = [across, down, down % 3 * 3 + across % 3];
        every[digit.index()][cell.index()] = Candidate { house_units, places, cell, digit };
        index += 1;
    }
    every
};

pub(in crate::solver::technique) struct Candidates {
    /// By digit, then by cell. A candidate's number is its place here.
    pub all: Vec<Candidate>,
    numbers: [[u16; 81]; 9],
}

impl Candidates {
    pub(in crate::solver::technique) fn new(position: &Position) -> Box<Self> {
        natively!(|| {
            let all = vec![EVERY[0][0]; Digit::all().map(|digit| position.spots(digit).len()).sum()];
            let mut candidates = Box::new(Self { all, numbers: [[0; 81]; 9] });
            let mut number = 0;
            let Self { all, numbers } = &mut *candidates;
            for (digit, (numbers, every)) in Digit::all().zip(numbers.iter_mut().zip(&EVERY)) {
                for cell in position.spots(digit) {
                    (all[number], numbers[cell.index()]) = (every[cell.index()], number as u16);
                    number += 1;
                }
            }
            candidates
        })
    }

    /// A candidate's number. The cell must have the digit.
    #[inline(always)]
    pub(in crate::solver::technique) fn number(&self, cell: Cell, digit: Digit) -> u32 {
        self.numbers[digit.index()][cell.index()].into()
    }

    /// For each digit and house, by [`unit_of`]: a bit for each cell of the house that has the digit.
    #[inline(always)]
    pub(in crate::solver::technique) fn places(&self) -> [u16; HOUSE_UNITS] {
        let mut places = [0; HOUSE_UNITS];
        for candidate in &self.all {
            for kind in 0..3 {
                places[candidate.units()[kind]] |= 1 << candidate.places[kind];
            }
        }
        places
    }
}
