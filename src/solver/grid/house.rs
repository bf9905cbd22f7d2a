//! Rows, columns and boxes.

use std::fmt;

use super::{Cell, Cells};

/// A house: rows are 0 to 8, columns 9 to 17 and boxes 18 to 26. It prints as `row 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct House(u8);

/// The indices of each house's cells, in row order.
pub(crate) const HOUSE_CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let (house, place) = (index / 9, index % 9);
        cells[house][place] = index as u8;
        cells[9 + house][place] = (place * 9 + house) as u8;
        cells[18 + house][place] = ((house / 3 * 3 + place / 3) * 9 + house % 3 * 3 + place % 3) as u8;
        index += 1;
    }
    cells
};

static BOARDS: [Cells; 27] = {
    let mut boards = [Cells::NONE; 27];
    let mut index = 0;
    while index < 27 * 9 {
        boards[index / 9].0 |= 1 << HOUSE_CELLS[index / 9][index % 9];
        index += 1;
    }
    boards
};

impl House {
    #[inline]
    pub(crate) const fn row(row: usize) -> Self {
        Self(row as u8)
    }

    #[inline]
    pub(crate) const fn column(column: usize) -> Self {
        Self(9 + column as u8)
    }

    /// A box, numbered in row order.
    #[inline]
    pub(crate) const fn block(block: usize) -> Self {
        Self(18 + block as u8)
    }

    #[inline]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn cells(self) -> Cells {
        BOARDS[self.index()]
    }

    /// Its cell at `place`, counted from 0 in row order.
    #[inline]
    pub(crate) const fn cell(self, place: usize) -> Cell {
        Cell::new(HOUSE_CELLS[self.index()][place] as usize)
    }
}

impl fmt::Display for House {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", ["row", "column", "box"][self.index() / 9], self.index() % 9 + 1)
    }
}
