//! Counts the spots of one digit in all 27 houses at once, and lists its strong links.
//!
//! A house is three triples of cells, each evenly spaced on the board. Adding shifted copies of the board
//! twice over leaves each house's count in the bit of its first cell.

use crate::solver::grid::{Cell, Cells, House};

/// Rows, columns or boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    Block,
}

pub(super) const TOP_ROW: u128 = 0x1ff;
pub(super) const LEFT_COLUMN: u128 = Cells::ALL.0 / TOP_ROW;
/// The first row of each band.
pub(super) const BAND_TOPS: u128 = TOP_ROW * (1 | 1 << 27 | 1 << 54);
/// The first column of each stack.
pub(super) const STACK_LEFTS: u128 = LEFT_COLUMN * 0b1001001;

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Block];

    #[inline]
    pub(super) fn house_of(self, cell: Cell) -> House {
        cell.houses()[self as usize]
    }

    /// The spots that are the only one in their house.
    #[inline(always)]
    pub(super) fn lone(self, spots: Cells) -> Cells {
        spots - self.houses_with_more_than(1, spots)
    }

    /// The spots that have just one other in their house.
    #[inline(always)]
    pub(super) fn paired(self, spots: Cells) -> Cells {
        let (more_than, (firsts, shape)) = (self.count(spots), self.layout());
        spots & Cells((more_than[1] & !more_than[2] & firsts) * shape)
    }

    /// The strong links in houses of this kind.
    #[inline(always)]
    pub(super) fn strong_links(self, spots: Cells) -> impl Iterator<Item = [Cell; 2]> + Clone {
        let mut ends = self.paired(spots);
        std::iter::from_fn(move || {
            let first = ends.first()?;
            let link = ends & self.house_of(first).cells();
            ends -= link;
            Some([first, link.without_first().first()?])
        })
    }

    #[inline(always)]
    fn houses_with_more_than(self, count: usize, spots: Cells) -> Cells {
        let (firsts, shape) = self.layout();
        Cells((self.count(spots)[count] & firsts) * shape)
    }

    /// The first cells of all nine houses, and all cells of the first house.
    #[inline(always)]
    fn layout(self) -> (u128, u128) {
        match self {
            Self::Row => (LEFT_COLUMN, TOP_ROW),
            Self::Column => (TOP_ROW, LEFT_COLUMN),
            Self::Block => (BAND_TOPS & STACK_LEFTS, 7 | 7 << 9 | 7 << 18),
        }
    }

    /// Entry `n` has the first cell of each house with more than `n` spots. Other bits mean nothing.
    #[inline(always)]
    fn count(self, spots: Cells) -> [u128; 3] {
        let (near, far) = match self {
            Self::Row => (1, 3),
            Self::Column => (9, 27),
            Self::Block => (1, 9),
        };
        add_triples(add_triples([spots.0, 0, 0], near), far)
    }
}

/// Adds to each bit's count those of the bits one and two steps on.
#[inline(always)]
pub(super) fn add_triples(counts: [u128; 3], step: u32) -> [u128; 3] {
    let add = |a: [u128; 3], shift: u32| {
        let b = [counts[0] >> shift, counts[1] >> shift, counts[2] >> shift];
        [a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[1] & b[0] | a[0] & b[1]]
    };
    add(add(counts, step), 2 * step)
}

/// Every strong link once, though it may belong to a box as well as a line.
#[inline(always)]
pub(super) fn for_each_strong_link(spots: Cells, mut visit: impl FnMut([Cell; 2])) {
    let (in_rows, in_columns) = (Kind::Row.paired(spots), Kind::Column.paired(spots));
    Kind::Row.strong_links(spots).for_each(&mut visit);
    Kind::Column.strong_links(spots).for_each(&mut visit);
    for [a, b] in Kind::Block.strong_links(spots) {
        let in_line =
            (a.row() == b.row()) & in_rows.contains(a) | (a.column() == b.column()) & in_columns.contains(a);
        if !in_line {
            visit([a, b]);
        }
    }
}

/// A few strong links of one digit, without allocation. Each house gives at most one.
pub(super) struct StrongLinks {
    links: [[Cell; 2]; 27],
    len: usize,
}

impl StrongLinks {
    #[inline(always)]
    pub(super) fn all(spots: Cells) -> Self {
        let mut list = Self::none();
        for_each_strong_link(spots, |link| list.push(link));
        list
    }

    #[inline(always)]
    pub(super) fn in_houses(kind: Kind, spots: Cells) -> Self {
        let mut list = Self::none();
        kind.strong_links(spots).for_each(|link| list.push(link));
        list
    }

    fn none() -> Self {
        Self { links: [[Cell::default(); 2]; 27], len: 0 }
    }

    #[inline]
    fn push(&mut self, link: [Cell; 2]) {
        self.links[self.len] = link;
        self.len += 1;
    }
}

impl std::ops::Deref for StrongLinks {
    type Target = [[Cell; 2]];

    #[inline]
    fn deref(&self) -> &[[Cell; 2]] {
        &self.links[..self.len]
    }
}
