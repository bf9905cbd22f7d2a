//! Seeded positions to test on.

use fastrand::Rng;

use crate::solver::grid::{Cell, Cells, Digit, Position};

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
        let (mut position, givens) = (Position { boards, open: Cells::ALL }, some_cells(rng, placed));
        position.place_all(&solution().map(|cells| cells & givens));
        position
    })
}

/// Two candidates in each of the 81 cells: the most links there can be. The last has no solution.
pub(super) fn all_pairs() -> impl Iterator<Item = Position> {
    let mut two_digits = [Cells::NONE; 9];
    two_digits[..2].fill(Cells::ALL);
    let random = (0..5).map(|seed| {
        let (mut rng, mut boards) = (Rng::with_seed(seed), solution());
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
