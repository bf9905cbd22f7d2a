//! One of the 81 cells.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cells, House};

/// One of the 81 cells, in row order.
///
/// In code, rows, columns and boxes count from 0. In text and through serde they count from 1, as people do.
///
/// ```
/// use ninefold::Cell;
///
/// let cell = Cell::from_row_and_column(3, 6).unwrap();
/// assert_eq!((cell.index(), cell.block(), cell.to_string()), (33, 5, "r4c7".into()));
/// assert_eq!(Cell::all().filter(|&other| cell.sees(other)).count(), 20);
/// assert_eq!(serde_json::to_string(&cell)?, r#"{"row":4,"column":7}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Coordinates"))]
#[serde(into = "Coordinates", try_from = "Coordinates")]
pub struct Cell(u8);

/// A cell by its row and column, from 1.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Cell"))]
struct Coordinates {
    row: usize,
    column: usize,
}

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

    /// The cell with this number, if it is below 81.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < 81).then(|| Self::new(index))
    }

    /// The cell in this row and column, if both are below 9.
    pub fn from_row_and_column(row: usize, column: usize) -> Option<Self> {
        (row < 9 && column < 9).then(|| Self::at(row, column))
    }

    /// Every cell, in row order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// Its number, from 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// From 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The number of its box, in row order. `box` is a keyword.
    #[inline]
    pub const fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Its row, column and box.
    #[inline]
    pub const fn houses(self) -> [House; 3] {
        HOUSES[self.index() % 128]
    }

    /// The 20 cells that it sees.
    #[inline]
    pub const fn peers(self) -> Cells {
        PEERS[self.index() % 128]
    }

    /// The set of this cell alone.
    #[inline]
    pub fn alone(self) -> Cells {
        ALONE[self.index() % 128]
    }

    /// Whether the two differ and share a house.
    #[inline]
    pub fn sees(self, other: Self) -> bool {
        self.peers().contains(other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl From<Cell> for Coordinates {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row() + 1, column: cell.column() + 1 }
    }
}

impl TryFrom<Coordinates> for Cell {
    type Error = &'static str;

    fn try_from(Coordinates { row, column }: Coordinates) -> Result<Self, Self::Error> {
        Self::from_row_and_column(row.wrapping_sub(1), column.wrapping_sub(1))
            .ok_or("rows and columns go from 1 to 9")
    }
}
