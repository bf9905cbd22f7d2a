//! One of the 81 cells.

use std::fmt;

use super::{Cells, House};

/// A cell, numbered from 0 in row order. It prints as `r4c7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u8);

// The tables are padded to a power of two, so that a masked index needs no bounds check.

static HOUSES: [[House; 3]; 128] = {
    let mut houses = [[House::row(0); 3]; 128];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::new(index);
        houses[index] = [House::row(cell.row()), House::column(cell.column()), House::block(cell.block())];
        index += 1;
    }
    houses
};

static PEERS: [Cells; 128] = {
    let mut peers = [Cells::NONE; 128];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::new(index).houses();
        peers[index] = Cells((row.cells().0 | column.cells().0 | block.cells().0) & !(1 << index));
        index += 1;
    }
    peers
};

static ALONE: [Cells; 128] = {
    let mut alone = [Cells::NONE; 128];
    let mut index = 0;
    while index < 81 {
        alone[index] = Cells(1 << index);
        index += 1;
    }
    alone
};

impl Cell {
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self::new(row * 9 + column)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        self.index() / 9
    }

    #[inline]
    pub(crate) const fn column(self) -> usize {
        self.index() % 9
    }

    /// The number of its box, in row order. `box` is a keyword.
    #[inline]
    pub(crate) const fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Its row, column and box.
    #[inline]
    pub(crate) const fn houses(self) -> [House; 3] {
        HOUSES[self.index() % 128]
    }

    /// The 20 cells that it sees.
    #[inline]
    pub(crate) const fn peers(self) -> Cells {
        PEERS[self.index() % 128]
    }

    /// The set of this cell alone.
    #[inline]
    pub(crate) fn alone(self) -> Cells {
        ALONE[self.index() % 128]
    }

    #[inline]
    pub(crate) fn sees(self, other: Self) -> bool {
        self.peers().contains(other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}
