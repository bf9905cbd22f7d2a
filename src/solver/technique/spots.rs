//! Counts the spots of one digit in all 27 houses at once.
//!
//! A house is three triples of cells, each evenly spaced on the board. Adding shifted copies of the board
//! twice over leaves each house's count in the bit of its first cell.

use crate::solver::grid::{Cell, Cells, House};

/// Rows, columns or boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Row,
    Column,
    Block,
}

pub(crate) const TOP_ROW: u128 = 0x1ff;
pub(crate) const LEFT_COLUMN: u128 = Cells::ALL.0 / TOP_ROW;
/// The first row of each band.
pub(super) const BAND_TOPS: u128 = TOP_ROW * (1 | 1 << 27 | 1 << 54);
/// The first column of each stack.
pub(super) const STACK_LEFTS: u128 = LEFT_COLUMN * 0b1001001;

impl HouseKind {
    pub(super) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Block];

    #[inline]
    pub(super) fn house_of(self, cell: Cell) -> House {
        cell.houses()[self as usize]
    }

    /// The spots that are the only one in their house.
    #[inline(always)]
    pub(crate) fn lone(self, spots: Cells) -> Cells {
        spots - self.houses_with_several(spots)
    }

    /// The spots that have exactly one other in their house: the ends of the strong links.
    #[inline(always)]
    pub(crate) fn paired(self, spots: Cells) -> Cells {
        let (near, far, firsts, shape) = self.layout();
        let [any, several] = add_triples([spots.0, 0], near);
        let all = spots.0 & spots.0 >> near & spots.0 >> (2 * near);
        let [_, two_triples] = add_triples([any, 0], far);
        let [a_crowded_triple, _] = add_triples([several, 0], far);
        let [a_full_triple, _] = add_triples([all, 0], far);
        let three_triples = any & any >> far & any >> (2 * far);
        let exactly_two = (two_triples ^ a_crowded_triple) & !a_full_triple & !three_triples;
        spots & Cells((exactly_two & firsts) * shape)
    }

    /// Whether some house, of any kind, has none of the cells.
    #[inline(always)]
    pub(super) fn any_lacks(cells: Cells) -> bool {
        let lacking = |kind: Self| {
            let (near, far, firsts, _) = kind.layout();
            firsts & !add_triples(add_triples([cells.0, 0], near), far)[0]
        };
        lacking(Self::Row) | lacking(Self::Column) | lacking(Self::Block) != 0
    }

    /// The other end of the strong link at `end`.
    #[inline(always)]
    pub(super) fn partner(self, spots: Cells, end: Cell) -> Cell {
        (spots & self.house_of(end).cells() & end.peers()).first().unwrap_or(end)
    }

    #[inline(always)]
    fn houses_with_several(self, spots: Cells) -> Cells {
        let (near, far, firsts, shape) = self.layout();
        let [_, several] = add_triples(add_triples([spots.0, 0], near), far);
        Cells((several & firsts) * shape)
    }

    /// The steps within and between triples, the first cells of all houses, and all cells of the first.
    #[inline(always)]
    fn layout(self) -> (u32, u32, u128, u128) {
        match self {
            Self::Row => (1, 3, LEFT_COLUMN, TOP_ROW),
            Self::Column => (9, 27, TOP_ROW, LEFT_COLUMN),
            Self::Block => (1, 9, BAND_TOPS & STACK_LEFTS, House::block(0).cells().0),
        }
    }
}

/// Adds to each bit's count those of the bits one and two steps on. A count is `[at least 1, at least 2]`.
#[inline(always)]
pub(super) fn add_triples(counts: [u128; 2], step: u32) -> [u128; 2] {
    let add = |[any, several]: [u128; 2], shift: u32| {
        [any | counts[0] >> shift, several | counts[1] >> shift | any & counts[0] >> shift]
    };
    add(add(counts, step), 2 * step)
}
