//! Seeded positions to test on.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::solver::Ordering;
use crate::solver::engine::reference;
use crate::solver::grid::{Cell, Cells, Digit, Position, Puzzle};
use crate::solver::search::{Count, exact};
use crate::solver::technique::{Findings, View};

/// A full grid in which each row is the first one, rotated.
fn solved_digit(cell: Cell) -> usize {
    (cell.row() * 3 + cell.row() / 3 + cell.column()) % 9
}

/// The cells of each digit in the grid that solves every [`solvable`] position.
pub(super) fn solution() -> [Cells; 9] {
    std::array::from_fn(|digit| Cell::all().filter(|&cell| solved_digit(cell) == digit).collect())
}

fn some_cells(rng: &mut Rng, percent: u32) -> Cells {
    Cell::all().filter(|_| rng.u32(..100) < percent).collect()
}

/// From bare to crowded, with some cells placed or none, and with singles left standing.
pub(super) fn solvable() -> impl Iterator<Item = Position> {
    (0..300).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (placed, kept) = [(0, 12), (0, 22), (0, 35), (15, 45), (30, 70), (35, 100)][seed as usize % 6];
        let boards = solution().map(|cells| cells | some_cells(rng, kept));
        let mut position = Position { boards, open: Cells::ALL };
        let givens = some_cells(rng, placed);
        position.place_all(&solution().map(|cells| cells & givens));
        position
    })
}

/// Two candidates in each of the 81 cells: the most links there can be. The last has no solution.
pub(super) fn all_pairs() -> impl Iterator<Item = Position> {
    let mut two_digits = [Cells::NONE; 9];
    two_digits[..2].fill(Cells::ALL);
    let random = (0..5).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let mut boards = solution();
        for cell in Cell::all() {
            boards[(solved_digit(cell) + rng.usize(1..9)) % 9] |= cell.alone();
        }
        boards
    });
    random.chain([two_digits]).map(|boards| Position { boards, open: Cells::ALL })
}

/// Noise, full of contradictions.
pub(super) fn broken() -> impl Iterator<Item = Position> {
    (0..60).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let boards = std::array::from_fn(|_| some_cells(rng, seed as u32));
        Position { boards, open: some_cells(rng, 90) }
    })
}

/// Everything is possible, except that these cells have only these candidates.
pub(super) fn with_marks(marks: &[(Cell, &str)]) -> Position {
    let mut position = Position::BLANK;
    for &(cell, digits) in marks {
        for digit in Digit::all().filter(|digit| !digits.contains(&digit.to_string())) {
            position.remove(digit, cell.alone());
        }
    }
    position
}

/// A puzzle with one solution, in mid-solve.
pub(super) struct Stalled {
    pub puzzle: Puzzle,
    pub start: Position,
    pub position: Position,
    pub solution: Position,
}

impl Stalled {
    pub(super) fn new(puzzle: Puzzle, ordering: &Ordering) -> Self {
        let start = Position::new(&puzzle);
        let Count::One(solution) = exact::count(&start).unwrap() else {
            panic!("{puzzle} has not one solution")
        };
        let mut position = start;
        reference::run(ordering.techniques(), &mut position, Findings::new, |_, _, _| {}).unwrap();
        Self { puzzle, start, position, solution }
    }

    pub(super) fn view(&self) -> View<'_> {
        View::new(&self.position).with_unique_start(Some(&self.start))
    }
}

pub(super) static STALLING: LazyLock<Ordering> = LazyLock::new(|| "basic".parse().unwrap());

/// About 1,600 random puzzles, where subsets and interactions leave them.
pub(super) static STALLED: LazyLock<Vec<Stalled>> = LazyLock::new(|| {
    let puzzles =
        include_str!("../../../../datasets/bench/minimal-v1.txt").lines().map(|line| line.parse().unwrap());
    puzzles.map(|puzzle| Stalled::new(puzzle, &STALLING)).filter(|it| !it.position.open.is_empty()).collect()
});
