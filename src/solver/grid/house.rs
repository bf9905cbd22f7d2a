//! Rows, columns and boxes.

use std::fmt;

use serde::Serialize;

use super::{Cell, Cells};

/// A row, a column or a box.
///
/// ```
/// use ninefold::{Cell, HouseKind};
///
/// let [row, _, block] = Cell::from_index(33).unwrap().houses();
/// assert_eq!((row.to_string(), block.kind(), block.number()), ("row 4".into(), HouseKind::Box, 6));
/// assert_eq!(row.members().filter(|cell| cell.houses().contains(&block)).count(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "NumberedHouse"))]
#[serde(into = "NumberedHouse")]
pub struct House(u8); // Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum HouseKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in row order.
    Box,
}

/// A house by its kind and its number, from 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "House"))]
struct NumberedHouse {
    kind: HouseKind,
    number: usize,
}

/// The indices of each house's cells, in row order.
pub(crate) const HOUSE_CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let house = index / 9;
        let place = index % 9;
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
    pub(crate) const fn new(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }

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

    /// Whether it is a row, a column or a box.
    pub fn kind(self) -> HouseKind {
        [HouseKind::Row, HouseKind::Column, HouseKind::Box][self.index() / 9]
    }

    /// Its number among those of its kind, as people write it: 1 to 9.
    pub fn number(self) -> usize {
        self.index() % 9 + 1
    }

    /// Its nine cells, in row order.
    pub fn members(self) -> impl Iterator<Item = Cell> {
        self.cells().into_iter()
    }

    /// The rows, then the columns, then the boxes.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its nine cells as a set.
    #[inline]
    pub const fn cells(self) -> Cells {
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
        write!(out, "{} {}", ["row", "column", "box"][self.kind() as usize], self.number())
    }
}

impl From<House> for NumberedHouse {
    fn from(house: House) -> Self {
        Self { kind: house.kind(), number: house.number() }
    }
}
