//! The state of one puzzle in mid-solve.

use super::{Cell, Cells, Digit, Digits, House, Puzzle};

/// Which digits each cell can still hold, and which cells are open.
// A placed cell stays on its digit's board. Placing strikes the digit from all peers, placed or not, so a
// digit placed twice in a house shows as a cell without any digit. No contradiction ever goes away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) boards: [Cells; 9],
    pub(crate) open: Cells,
}

impl Position {
    /// All candidates everywhere.
    pub(crate) const BLANK: Self = Self { boards: [Cells::ALL; 9], open: Cells::ALL };

    /// The start of a run: the givens placed, or the pencil marks with nothing placed.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut named = [Cells::NONE; 9];
        for cell in Cell::all() {
            puzzle.named(cell).into_iter().for_each(|digit| named[digit.index()] |= cell.alone());
        }
        if puzzle.cells().is_none() {
            return Self { boards: named, open: Cells::ALL };
        }
        let mut position = Self::BLANK;
        position.place_all(&named);
        position
    }

    /// The cells that have no digit yet.
    #[inline]
    pub fn open(&self) -> Cells {
        self.open
    }

    /// The open cells that have `digit` as a candidate.
    #[inline]
    pub fn spots(&self, digit: Digit) -> Cells {
        self.boards[digit.index()] & self.open
    }

    /// The candidates of an open cell, or the digit of a placed one.
    #[inline]
    pub fn digits(&self, cell: Cell) -> Digits {
        let bit = |digit: usize| u16::from(self.boards[digit].contains(cell)) << digit;
        Digits((0..9).fold(0, |digits, digit| digits | bit(digit)))
    }

    /// Entry `n` holds the open cells with more than `n` candidates.
    #[inline]
    pub(crate) fn cells_with_more_than<const N: usize>(&self) -> [Cells; N] {
        let mut more_than = [Cells::NONE; N];
        for digit in Digit::all() {
            let spots = self.spots(digit);
            for count in (1..N).rev() {
                more_than[count] |= more_than[count - 1] & spots;
            }
            more_than[0] |= spots;
        }
        more_than
    }

    /// The candidates of the open cells that are not in the `solution`.
    pub(crate) fn false_candidates(&self, solution: &Self) -> [Cells; 9] {
        std::array::from_fn(|digit| (self.boards[digit] & self.open) - solution.boards[digit])
    }

    /// The boards, for layers that know no cells.
    pub(crate) fn bits(&self) -> [u128; 9] {
        self.boards.map(|board| board.0)
    }

    /// The number of candidates in open cells.
    pub(crate) fn candidates(&self) -> usize {
        Digit::all().map(|digit| self.spots(digit).len()).sum()
    }

    #[inline]
    pub(crate) fn remove(&mut self, digit: Digit, cells: Cells) {
        self.boards[digit.index()] -= cells;
    }

    /// Removes each digit from the cells on its board. False if those are all empty.
    #[inline]
    pub(crate) fn remove_boards(&mut self, removals: &[Cells; 9]) -> bool {
        self.boards.iter_mut().zip(removals).for_each(|(board, &cells)| *board -= cells);
        *removals != [Cells::NONE; 9]
    }

    /// The candidates and the open cells that both have.
    #[inline]
    pub(crate) fn common(&self, other: &Self) -> Self {
        Self {
            boards: std::array::from_fn(|at| self.boards[at] & other.boards[at]),
            open: self.open & other.open,
        }
    }

    pub(crate) fn place(&mut self, cell: Cell, digit: Digit) {
        let mut placements = [Cells::NONE; 9];
        placements[digit.index()] = cell.alone();
        self.place_all(&placements);
    }

    /// Places each digit in its cells, all at once.
    pub(crate) fn place_all(&mut self, placements: &[Cells; 9]) {
        let filled = placements.iter().fold(Cells::NONE, |filled, &cells| filled | cells);
        for (board, &cells) in self.boards.iter_mut().zip(placements) {
            *board -= (filled - cells) | cells.seen_by_any();
        }
        self.open -= filled;
    }

    pub(crate) fn has_contradiction(&self) -> bool {
        let mut once = Cells::NONE;
        let mut twice = Cells::NONE;
        for &board in &self.boards {
            twice |= once & board;
            once |= board;
        }
        let lacks_a_house = |board: &Cells| House::all().any(|house| !board.meets(house.cells()));
        once != Cells::ALL || !(twice - self.open).is_empty() || self.boards.iter().any(lacks_a_house)
    }

    /// The candidates of the open cells, and the digit of each placed one.
    pub fn to_pencil_marks(self) -> Puzzle {
        Puzzle::from_pencil_marks(|cell, digit| self.boards[digit.index()].contains(cell))
    }

    /// The placed cells as the givens of a puzzle.
    pub fn to_puzzle(self) -> Puzzle {
        let mut cells = [0; 81];
        for digit in Digit::all() {
            for cell in self.boards[digit.index()] - self.open {
                cells[cell.index()] = digit.value();
            }
        }
        Puzzle::from_cells(cells)
    }
}
