//! Counting along houses, by way of the triads in which lines and boxes meet.

use super::CellPlanes;
use crate::solver::simd::Vector;

/// Whether at least one of some planes is set, and whether at least two are.
#[derive(Clone, Copy)]
pub(super) struct Few<V> {
    pub once: V,
    pub twice: V,
}

impl<V: Vector> Few<V> {
    pub(super) const NONE: Self = Self { once: V::NONE, twice: V::NONE };

    #[inline(always)]
    pub(super) fn of([a, b, c]: [V; 3]) -> Self {
        Self { once: a | b | c, twice: V::majority(a, b, c) }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice | (self.once & other.once) }
    }

    #[inline(always)]
    fn sum([a, b, c]: [Self; 3]) -> Self {
        let Self { once, twice } = Self::of([a.once, b.once, c.once]);
        Self { once, twice: twice | (a.twice | b.twice | c.twice) }
    }

    #[inline(always)]
    pub(super) fn of_nine(planes: &[V; 9]) -> Self {
        let [a, b, c, d, e, f, g, h, i] = *planes;
        Self::sum([Self::of([a, b, c]), Self::of([d, e, f]), Self::of([g, h, i])])
    }
}

/// How many of nine planes are set, in binary from the lowest bit.
#[inline(always)]
pub(super) fn count_nine<V: Vector>(planes: &[V; 9]) -> [V; 4] {
    let [a, b, c, d, e, f, g, h, i] = *planes;
    let first = add(a, b, c);
    let second = add(d, e, f);
    let third = add(g, h, i);
    let (ones, carried) = add(first.0, second.0, third.0);
    let (twos, fours) = add(first.1, second.1, third.1);
    [ones, twos ^ carried, fours ^ (twos & carried), fours & twos & carried]
}

#[inline(always)]
pub(super) fn equals<V: Vector>(count: [V; 4], value: usize) -> V {
    let mut equal = V::ALL;
    for bit in 0..4 {
        equal &= count[bit] ^ V::all_if(value >> bit & 1 == 0);
    }
    equal
}

#[inline(always)]
pub(super) fn at_least<V: Vector>(count: [V; 4], value: usize) -> V {
    let mut enough = V::ALL;
    for bit in 0..4 {
        enough = if value >> bit & 1 == 1 { count[bit] & enough } else { count[bit] | enough };
    }
    enough
}

/// Takes the first of the planes that is set in each lane. Also returns the lanes that had one, unless none had.
#[inline(always)]
pub(super) fn pick_first<V: Vector>(pending: &mut [V; 9]) -> Option<([V; 9], V)> {
    let mut picks = [V::NONE; 9];
    let mut picked = V::NONE;
    for index in 0..9 {
        (picks[index], pending[index]) = (pending[index] & !picked, pending[index] & picked);
        picked |= picks[index];
    }
    picked.any().then_some((picks, picked))
}

/// The sum and the carry of three bits.
#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, V::majority(a, b, c))
}

/// Something for each of the 54 triads: `across[band][stack][row]` and `down[band][stack][column]`, with rows
/// and columns counted within the box.
#[derive(Clone, Copy)]
pub(super) struct Triads<T> {
    pub across: [[[T; 3]; 3]; 3],
    pub down: [[[T; 3]; 3]; 3],
}

/// Something for each of the 27 houses: `rows[band][row]`, `columns[stack][column]`, `boxes[band][stack]`.
#[derive(Clone, Copy)]
pub(super) struct Houses<T> {
    pub rows: [[T; 3]; 3],
    pub columns: [[T; 3]; 3],
    pub boxes: [[T; 3]; 3],
}

/// The index of a cell.
#[inline(always)]
pub(super) const fn cell(band: usize, stack: usize, row: usize, column: usize) -> usize {
    band * 27 + row * 9 + stack * 3 + column
}

/// Repeats a block for the indices 0, 1 and 2 of each name. Unlike a loop it is sure to be unrolled, which lets
/// small arrays live in registers.
macro_rules! thrice {
    ($index:ident $(, $inner:ident)* => $body:block) => {
        { let $index = 0; thrice!($($inner),* => $body); }
        { let $index = 1; thrice!($($inner),* => $body); }
        { let $index = 2; thrice!($($inner),* => $body); }
    };
    (=> $body:block) => { $body };
}
pub(super) use thrice;

impl<T: Copy> Triads<T> {
    #[inline(always)]
    pub(super) fn all(value: T) -> Self {
        Self { across: [[[value; 3]; 3]; 3], down: [[[value; 3]; 3]; 3] }
    }

    #[inline(always)]
    pub(super) fn of_row(&self, band: usize, row: usize) -> [T; 3] {
        [self.across[band][0][row], self.across[band][1][row], self.across[band][2][row]]
    }

    #[inline(always)]
    pub(super) fn of_column(&self, stack: usize, column: usize) -> [T; 3] {
        [self.down[0][stack][column], self.down[1][stack][column], self.down[2][stack][column]]
    }
}

impl<T: Copy> Houses<T> {
    #[inline(always)]
    pub(super) fn all(value: T) -> Self {
        Self { rows: [[value; 3]; 3], columns: [[value; 3]; 3], boxes: [[value; 3]; 3] }
    }

    #[inline(always)]
    pub(super) fn each(&self) -> [&[T]; 3] {
        [self.rows.as_flattened(), self.columns.as_flattened(), self.boxes.as_flattened()]
    }
}

impl<V: Vector> Houses<V> {
    /// Whether a house of the cell is set.
    #[inline(always)]
    pub(super) fn at(&self, band: usize, stack: usize, row: usize, column: usize) -> V {
        self.rows[band][row] | self.boxes[band][stack] | self.columns[stack][column]
    }

    #[inline(always)]
    pub(super) fn with(mut self, other: &Self, combine: impl Fn(V, V) -> V) -> Self {
        thrice!(major, minor => {
            self.rows[major][minor] = combine(self.rows[major][minor], other.rows[major][minor]);
            self.columns[major][minor] = combine(self.columns[major][minor], other.columns[major][minor]);
            self.boxes[major][minor] = combine(self.boxes[major][minor], other.boxes[major][minor]);
        });
        self
    }
}

#[inline(always)]
pub(super) fn any<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub(super) fn several<V: Vector>([a, b, c]: [V; 3]) -> V {
    V::majority(a, b, c)
}

/// A box of a board, row by row.
#[inline(always)]
pub(super) fn box_of<V: Vector>(board: &CellPlanes<V>, band: usize, stack: usize) -> [[V; 3]; 3] {
    let mut cells = [[V::NONE; 3]; 3];
    thrice!(row, column => { cells[row][column] = board[cell(band, stack, row, column)] });
    cells
}

#[inline(always)]
pub(super) fn column_of<V: Vector>(cells: &[[V; 3]; 3], column: usize) -> [V; 3] {
    [cells[0][column], cells[1][column], cells[2][column]]
}

impl<V: Vector> Triads<V> {
    /// The triads in which the board has a cell.
    #[inline(always)]
    pub(super) fn occupied(board: &CellPlanes<V>) -> Self {
        let mut triads = Self::all(V::NONE);
        thrice!(band, stack => { triads.set_box(band, stack, &box_of(board, band, stack)) });
        triads
    }

    #[inline(always)]
    pub(super) fn set_box(&mut self, band: usize, stack: usize, cells: &[[V; 3]; 3]) {
        thrice!(line => {
            self.across[band][stack][line] = any(cells[line]);
            self.down[band][stack][line] = any(column_of(cells, line));
        });
    }

    /// The houses in which a triad is set.
    #[inline(always)]
    pub(super) fn houses(&self) -> Houses<V> {
        let mut houses = Houses::all(V::NONE);
        thrice!(major, minor => {
            houses.rows[major][minor] = any(self.of_row(major, minor));
            houses.columns[major][minor] = any(self.of_column(major, minor));
            houses.boxes[major][minor] = any(self.across[major][minor]);
        });
        houses
    }

    /// Where these triads are occupied by a board: whether some house has two of its cells. Two cells in one
    /// triad lie in two triads of the other direction.
    #[inline(always)]
    pub(super) fn crowd_a_house(&self) -> V {
        let mut crowded = V::NONE;
        thrice!(major, minor => {
            crowded |= several(self.of_row(major, minor)) | several(self.across[major][minor]);
            crowded |= several(self.of_column(major, minor)) | several(self.down[major][minor]);
        });
        crowded
    }

    /// Removes from the board the cells that lie in one of these triads.
    #[inline(always)]
    pub(super) fn strike(&self, board: &mut CellPlanes<V>) {
        thrice!(band, stack, row, column => {
            let struck = self.across[band][stack][row] | self.down[band][stack][column];
            board[cell(band, stack, row, column)] &= !struck;
        });
    }

    /// Where these triads are occupied by at most one cell to a house: the triads that [`Self::strike`] all
    /// the peers of those cells, and nothing else.
    #[inline(always)]
    pub(super) fn peers(&self) -> Self {
        let houses = self.houses();
        let mut peers = Self::all(V::NONE);
        thrice!(band, stack, line => {
            let in_box = houses.boxes[band][stack];
            peers.across[band][stack][line] = (houses.rows[band][line] | in_box) & !self.across[band][stack][line];
            peers.down[band][stack][line] = (houses.columns[stack][line] | in_box) & !self.down[band][stack][line];
        });
        peers
    }
}
