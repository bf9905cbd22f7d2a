//! The strong links of one digit, listed without a branch or an allocation.

use super::spots::HouseKind;
use crate::solver::grid::{Cell, Cells, House};

/// For each kind of house, and each set of two of its nine places: how far their cells are from the house's
/// first cell. Any other set has zeros, which no pair has.
static PAIRS: [[[u8; 2]; 512]; 3] = {
    let mut pairs = [[[0; 2]; 512]; 3];
    let mut index = 0;
    while index < 81 {
        let (a, b) = (index / 9, index % 9);
        if a < b {
            let set = 1 << a | 1 << b;
            let block = House::block(0);
            pairs[0][set] = [a as u8, b as u8];
            pairs[1][set] = [9 * a as u8, 9 * b as u8];
            pairs[2][set] = [block.cell(a).index() as u8, block.cell(b).index() as u8];
        }
        index += 1;
    }
    pairs
};

/// Pairs of cells. Each house gives at most one, the earlier cell first.
pub(super) struct StrongLinks {
    /// With spare entries, to be written before they are known to be needed.
    links: [[Cell; 2]; 32],
    len: usize,
}

impl StrongLinks {
    /// A link that lies in a box as well as a line comes twice.
    #[inline(always)]
    pub(super) fn by_house(spots: Cells) -> Self {
        Self::none().with(HouseKind::Row, spots).with(HouseKind::Column, spots).with(HouseKind::Block, spots)
    }

    #[inline(always)]
    pub(super) fn distinct(spots: Cells) -> Self {
        let mut distinct = Self::none().with(HouseKind::Row, spots).with(HouseKind::Column, spots);
        for link in Self::of_kind(HouseKind::Block, spots).iter() {
            distinct.links[distinct.len] = *link;
            distinct.len += usize::from(!distinct.contains(link));
        }
        distinct
    }

    #[inline(always)]
    pub(super) fn of_kind(kind: HouseKind, spots: Cells) -> Self {
        Self::none().with(kind, spots)
    }

    fn none() -> Self {
        Self { links: [[Cell::default(); 2]; 32], len: 0 }
    }

    #[inline(always)]
    fn with(mut self, kind: HouseKind, spots: Cells) -> Self {
        let bands = [0, 27, 54].map(|shift| (spots.0 >> shift) as usize);
        for index in 0..9 {
            let (first, places) = match kind {
                HouseKind::Row => (9 * index, bands[index / 3] >> (index % 3 * 9)),
                HouseKind::Column => {
                    let [top, middle, bottom] = bands.map(|band| band >> index & (1 | 1 << 9 | 1 << 18));
                    let column = top | middle << 3 | bottom << 6;
                    (index, column | column >> 8 | column >> 16)
                }
                HouseKind::Block => {
                    let block = bands[index / 3] >> (index % 3 * 3) & (7 | 7 << 9 | 7 << 18);
                    (index / 3 * 27 + index % 3 * 3, block | block >> 6 | block >> 12)
                }
            };
            let offsets = PAIRS[kind as usize][places % 512];
            self.links[self.len % 32] = offsets.map(|offset| Cell::new(first + usize::from(offset)));
            self.len += usize::from(offsets[1] != 0);
        }
        self
    }
}

impl std::ops::Deref for StrongLinks {
    type Target = [[Cell; 2]];

    #[inline]
    fn deref(&self) -> &[[Cell; 2]] {
        &self.links[..self.len]
    }
}
