//! Random minimal puzzles: clues leave a random full grid in random order, as long as its solution stays unique.

use std::array;
use std::ops::Range;

use fastrand::Rng;

use super::grid::{Cell, Cells, Puzzle};
use super::isomorph::{Isomorph, permutation};
use super::search::{Counter, Solutions};
use super::simd::Backend;

/// The puzzles with these numbers. Each depends on `seed` and its number alone.
pub(crate) fn minimal_puzzles(counter: &mut Counter, seed: u64, numbers: Range<u64>) -> Vec<Puzzle> {
    let scramble = |number| Rng::with_seed(number).u64(..);
    let rng_for = |number| Rng::with_seed(scramble(scramble(seed).wrapping_add(number)));
    let mut drafts: Vec<_> = numbers.map(|number| Draft::new(&mut rng_for(number))).collect();
    let mut unfinished: Vec<_> = drafts.iter_mut().collect();
    // All drafts take a step together, so that the counter sees a whole batch.
    while !unfinished.is_empty() {
        unfinished.retain_mut(|draft| draft.remove_until_in_doubt());
        let puzzles: Vec<_> = unfinished.iter().map(|draft| draft.puzzle()).collect();
        for (draft, solutions) in unfinished.iter_mut().zip(counter.solve(&puzzles)) {
            if solutions == Solutions::Several {
                draft.restore_last();
            }
        }
    }
    drafts.iter().map(Draft::puzzle).collect()
}

impl Puzzle {
    /// A random puzzle with one solution, and with several if any clue is removed. It is the first that
    /// `ninefold generate` prints for this seed.
    pub fn random_minimal(seed: u64) -> Self {
        minimal_puzzles(&mut Counter::new(Backend::default()), seed, 0..1).remove(0)
    }
}

struct Draft {
    /// The value of each cell in the solution.
    solution: [u8; 81],
    /// The clues with each value. Entry 0 is unused.
    clues: [Cells; 10],
    order: [Cell; 81],
    tried: usize,
}

impl Draft {
    fn new(rng: &mut Rng) -> Self {
        let solution = random_grid(rng);
        let mut clues = [Cells::NONE; 10];
        Cell::all().for_each(|cell| clues[usize::from(solution[cell.index()])] |= cell.alone());
        Self { solution, clues, order: permutation(rng).map(Cell::new), tried: 0 }
    }

    /// Removes clues up to and including one that may be needed. False if none was left to try.
    fn remove_until_in_doubt(&mut self) -> bool {
        while let Some(&cell) = self.order.get(self.tried) {
            self.tried += 1;
            self.clues[self.value(cell)] -= cell.alone();
            if !self.is_single(cell) {
                return true;
            }
        }
        false
    }

    fn restore_last(&mut self) {
        let cell = self.order[self.tried - 1];
        self.clues[self.value(cell)] |= cell.alone();
    }

    /// Whether the clues alone make the blank `cell` a naked or hidden single, which saves a search.
    fn is_single(&self, cell: Cell) -> bool {
        let value = self.value(cell);
        if (1..=9).all(|other| other == value || self.clues[other].meets(cell.peers())) {
            return true;
        }
        let barred = self.clues.iter().fold(self.clues[value].seen_by_any(), |barred, &clues| barred | clues);
        cell.houses().iter().any(|house| house.cells() - barred == cell.alone())
    }

    fn value(&self, cell: Cell) -> usize {
        self.solution[cell.index()].into()
    }

    fn puzzle(&self) -> Puzzle {
        let is_clue = |cell| self.clues[self.value(cell)].contains(cell);
        Puzzle::from_cells(array::from_fn(|index| self.solution[index] * u8::from(is_clue(Cell::new(index)))))
    }
}

fn random_grid(rng: &mut Rng) -> [u8; 81] {
    let mut grid = [0; 81];
    fill_from(0, &mut grid, &mut [Cells::NONE; 9], rng);
    // Filling in row order treats rows and columns differently. An isomorph evens that out.
    *Isomorph::random(rng).apply(&Puzzle::from_cells(grid)).cells().expect("givens stay givens")
}

/// Fills the cells from `index` on by backtracking. `taken` holds each digit's cells so far.
fn fill_from(index: usize, grid: &mut [u8; 81], taken: &mut [Cells; 9], rng: &mut Rng) -> bool {
    if index == 81 {
        return true;
    }
    let cell = Cell::new(index);
    for digit in permutation::<9>(rng) {
        if !taken[digit].meets(cell.peers()) {
            taken[digit] |= cell.alone();
            grid[index] = digit as u8 + 1;
            if fill_from(index + 1, grid, taken, rng) {
                return true;
            }
            taken[digit] -= cell.alone();
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_are_unique_and_minimal() {
        let mut counter = Counter::new(Backend::default());
        for puzzle in minimal_puzzles(&mut counter, 3, 0..20) {
            let cells = *puzzle.cells().unwrap();
            let without = |gone| Puzzle::from_cells(array::from_fn(|at| cells[at] * u8::from(at != gone)));
            let variants: Vec<_> = (0..81).map(without).collect();
            for (value, solutions) in cells.into_iter().zip(counter.solve(&variants)) {
                assert_ne!(solutions, Solutions::None);
                assert_eq!(solutions == Solutions::Several, value != 0, "{puzzle}");
            }
        }
    }

    #[test]
    fn a_puzzle_depends_on_its_seed_and_number_alone() {
        let all = minimal_puzzles(&mut Counter::new(Backend::default()), 5, 0..12);
        for backend in Backend::available() {
            assert_eq!(minimal_puzzles(&mut Counter::new(backend), 5, 7..10), all[7..10], "{backend}");
        }
        assert!(!all.contains(&Puzzle::random_minimal(6)));
    }
}
