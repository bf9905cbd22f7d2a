//! One position, laid out so that a sweep of singles takes all its digits at once and has no branch.
//!
//! ```text
//!                  digit 1   digit 2   …   digit 9
//! rows 1 to 3    [ 27 bits | 27 bits | … | 27 bits ]
//! rows 4 to 6    [ 27 bits | 27 bits | … | 27 bits ]      bit 9 × row + column, within the band
//! rows 7 to 9    [ 27 bits | 27 bits | … | 27 bits ]
//! ```
//!
//! Each digit goes through the same arithmetic, which compilers turn into vector code. Everything is inlined, so
//! that it gets the instruction set of its caller.

use std::array::from_fn;

use super::{BandSet, Cell, Cells, Digit, Position, Puzzle};
use crate::solver::simd::native::natively;

/// A set of cells, band by band.
type Board = [u32; 3];

/// For each band, a word for each digit.
type Boards = [[u32; 9]; 3];

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = (1 << 9) - 1;
const ROW_STARTS: u32 = BAND / ROW;
const ROW_ENDS: u32 = ROW_STARTS << 8;
/// Within a row.
const BOX_STARTS: u32 = 0b001_001_001;

/// A [`Position`] that knows its singles.
#[derive(Clone, Copy)]
pub(crate) struct Bands {
    boards: Boards,
    open: Board,
    /// The cells of the naked singles, and of the hidden ones.
    naked: Board,
    hidden: Board,
    /// The hidden singles by digit.
    lone: Boards,
    has_contradiction: bool,
}

/// Which kinds of single.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SingleKinds {
    pub naked: bool,
    pub hidden: bool,
}

impl SingleKinds {
    pub(crate) const NONE: Self = Self { naked: false, hidden: false };
    pub(crate) const NAKED: Self = Self { naked: true, hidden: false };
    pub(crate) const HIDDEN: Self = Self { naked: false, hidden: true };
    pub(crate) const BOTH: Self = Self { naked: true, hidden: true };
}

impl Bands {
    /// It knows its singles and contradictions only after a first [`Self::place`], which may place nothing.
    #[inline(always)]
    pub(crate) fn unswept(position: &Position) -> Self {
        let mut boards = [[0; 9]; 3];
        let lone = [[0; 9]; 3];
        for (digit, &board) in position.boards.iter().enumerate() {
            [boards[0][digit], boards[1][digit], boards[2][digit]] = split(board);
        }
        let open = split(position.open);
        let naked = [0; 3];
        let hidden = [0; 3];
        Self { boards, open, naked, hidden, lone, has_contradiction: false }
    }

    /// The same for the start of a run. The givens wait as hidden singles, which the first sweep must place.
    #[inline(always)]
    pub(crate) fn unswept_start(puzzle: &Puzzle) -> Self {
        let Some(cells) = puzzle.cells() else { return Self::unswept(&Position::new(puzzle)) };
        let mut with_value = [[0; 16]; 3];
        for place in 0..27 {
            for band in 0..3 {
                with_value[band][usize::from(cells[27 * band + place] % 16)] |= 1 << place;
            }
        }
        Self {
            lone: from_fn(|band| from_fn(|digit| with_value[band][digit + 1])),
            hidden: from_fn(|band| BAND & !with_value[band][0]),
            ..Self::unswept(&Position::BLANK)
        }
    }

    /// What [`Position::new`] gives, unless the givens clash, but sooner.
    #[inline(always)]
    pub(crate) fn start(puzzle: &Puzzle) -> Position {
        let mut bands = Self::unswept_start(puzzle);
        bands.place(SingleKinds::HIDDEN);
        bands.position()
    }

    /// A copy in which a candidate waits as one more hidden single.
    #[inline(always)]
    pub(crate) fn supposing(mut self, cell: Cell, digit: Digit) -> Self {
        let band = cell.index() / 27;
        let bit = 1 << (cell.index() % 27);
        self.lone[band][digit.index()] |= bit;
        self.hidden[band] |= bit;
        self
    }

    /// It means nothing once there is a contradiction.
    #[inline(always)]
    pub(crate) fn position(&self) -> Position {
        let mut boards = [Cells::NONE; 9];
        for (digit, board) in boards.iter_mut().enumerate() {
            *board = join(of_digit(&self.boards, digit));
        }
        Position { boards, open: join(self.open) }
    }

    #[inline(always)]
    pub(crate) fn has_contradiction(&self) -> bool {
        self.has_contradiction
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        !any(self.open)
    }

    /// The kinds that would fire.
    #[inline(always)]
    pub(crate) fn singles(&self) -> SingleKinds {
        SingleKinds { naked: any(self.naked), hidden: any(self.hidden) }
    }

    #[inline(always)]
    pub(crate) fn open(&self) -> Cells {
        join(self.open)
    }

    /// The singles of both kinds.
    #[inline(always)]
    pub(crate) fn offers(&self) -> BandSet {
        let mut singles = self.lone;
        for ((singles, boards), naked) in singles.iter_mut().zip(&self.boards).zip(self.naked) {
            singles.iter_mut().zip(boards).for_each(|(word, board)| *word |= board & naked);
        }
        BandSet(singles)
    }

    /// The digits of the filled cells.
    #[inline(always)]
    pub(crate) fn placed(&self) -> BandSet {
        BandSet(from_fn(|band| self.boards[band].map(|board| board & !self.open[band])))
    }

    /// Places just these candidates, and finds the singles that follow.
    #[inline(always)]
    pub(crate) fn fill(&mut self, BandSet(chosen): BandSet) {
        self.lone = chosen;
        for (hidden, words) in self.hidden.iter_mut().zip(&chosen) {
            *hidden = words.iter().fold(0, |cells, word| cells | word);
        }
        self.place(SingleKinds::HIDDEN);
    }

    /// Sweeps both singles at least once, and until none is left. False if that meets a contradiction.
    #[inline(always)]
    pub(crate) fn settle(&mut self) -> bool {
        loop {
            self.place(SingleKinds::BOTH);
            if self.has_contradiction | (self.singles() == SingleKinds::NONE) {
                return !self.has_contradiction;
            }
        }
    }

    /// A position after [all its singles](Self::settle).
    pub(crate) fn settled(position: &Position) -> Self {
        natively!(|| {
            let mut bands = Self::unswept(position);
            bands.settle();
            bands
        })
    }

    /// Places all singles of these kinds at once, and finds the next.
    #[inline(always)]
    pub(crate) fn place(&mut self, kinds: SingleKinds) {
        let naked = if kinds.naked { self.naked } else { [0; 3] };
        let hidden = if kinds.hidden { self.hidden } else { [0; 3] };
        let open: Board = from_fn(|band| self.open[band] & !(naked[band] | hidden[band]));
        // Eight digits fill whole vectors, and a loop over nine would not be vectorized.
        let mut faults = 0;
        for digit in 0..8 {
            faults |= self.place_digit(digit, naked, hidden, open);
        }
        faults |= self.place_digit(8, naked, hidden, open);
        self.open = open;
        for (band, open) in open.into_iter().enumerate() {
            let digits = Tally::of(self.boards[band]);
            faults |= BAND & !digits.any | digits.several & !open;
            self.naked[band] = open & !digits.several;
            self.hidden[band] = self.lone[band].iter().fold(0, |cells, lone| cells | lone);
        }
        self.has_contradiction = faults != 0;
    }

    /// One digit's part, given the cells to fill and those that stay open. Not 0 if the digit is now missing from
    /// a house, or placed twice in one.
    #[inline(always)]
    fn place_digit(&mut self, digit: usize, naked: Board, hidden: Board, open: Board) -> u32 {
        let mut board = of_digit(&self.boards, digit);
        let mut placed = [0; 3];
        for band in 0..3 {
            placed[band] = board[band] & naked[band] | self.lone[band][digit] & hidden[band];
        }
        let taken = houses_of(placed);
        for band in 0..3 {
            board[band] = board[band] & !(taken[band] | naked[band] | hidden[band]) | placed[band];
        }
        let columns = [by_column(board[0]), by_column(board[1]), by_column(board[2])];
        let whole = columns[0].plus(columns[1]).plus(columns[2]);
        let mut faults = ROW & !whole.any;
        for band in 0..3 {
            let cells = board[band];
            let boxes = columns[band].by_triple(1, BOX_STARTS);
            // Taking 1 from each row clears its first cell. Only an empty row has to borrow.
            let less_one = cells.wrapping_sub(ROW_STARTS);
            let crowded_rows = rows_of(cells & less_one);
            let crowded_boxes = boxes.several * 0b111;
            let crowded_thrice = crowded_rows & ((whole.several & crowded_boxes) * ROW_STARTS);
            let crowded = crowded_rows | ((whole.several | crowded_boxes) * ROW_STARTS);
            faults |= less_one & !cells & ROW_ENDS | BOX_STARTS & !boxes.any | placed[band] & crowded;
            self.boards[band][digit] = cells;
            self.lone[band][digit] = cells & open[band] & !crowded_thrice;
        }
        faults
    }
}

/// A count for each bit: whether it is at least one, and at least two.
#[derive(Clone, Copy)]
struct Tally {
    any: u32,
    several: u32,
}

impl Tally {
    #[inline(always)]
    fn one(bits: u32) -> Self {
        Self { any: bits, several: 0 }
    }

    #[inline(always)]
    fn of(words: [u32; 9]) -> Self {
        words.iter().fold(Self::one(0), |tally, &word| tally.plus(Self::one(word)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { any: self.any | other.any, several: self.several | other.several | self.any & other.any }
    }

    /// For each bit of `firsts`, the sum of its count and those one and two steps on.
    #[inline(always)]
    fn by_triple(self, step: u32, firsts: u32) -> Self {
        let shifted = |shift: u32| Self { any: self.any >> shift, several: self.several >> shift };
        let sum = self.plus(shifted(step)).plus(shifted(2 * step));
        Self { any: sum.any & firsts, several: sum.several & firsts }
    }
}

#[inline(always)]
fn by_column(band: u32) -> Tally {
    Tally::one(band).by_triple(9, ROW)
}

/// The whole rows in which a band has a cell.
#[inline(always)]
fn rows_of(band: u32) -> u32 {
    // Any of a row's first eight cells carries into its last.
    const FIRST_EIGHT: u32 = BAND - ROW_ENDS;
    let ends = (((band & FIRST_EIGHT) + FIRST_EIGHT) | band) & ROW_ENDS;
    (ends << 1) - (ends >> 8)
}

/// All cells that share a house with one of these.
#[inline(always)]
fn houses_of(mut board: Board) -> Board {
    let columns = [by_column(board[0]), by_column(board[1]), by_column(board[2])];
    let whole = columns[0].any | columns[1].any | columns[2].any;
    for band in 0..3 {
        let boxes = columns[band].by_triple(1, BOX_STARTS).any * 0b111;
        board[band] = rows_of(board[band]) | ((whole | boxes) * ROW_STARTS);
    }
    board
}

#[inline(always)]
fn of_digit(boards: &Boards, digit: usize) -> Board {
    [boards[0][digit], boards[1][digit], boards[2][digit]]
}

#[inline(always)]
fn any(board: Board) -> bool {
    board[0] | board[1] | board[2] != 0
}

#[inline(always)]
fn split(cells: Cells) -> Board {
    [cells.0 as u32 & BAND, (cells.0 >> 27) as u32 & BAND, (cells.0 >> 54) as u32]
}

#[inline(always)]
fn join(board: Board) -> Cells {
    Cells(u128::from(board[0]) | u128::from(board[1]) << 27 | u128::from(board[2]) << 54)
}
