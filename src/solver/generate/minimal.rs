//! Random minimal puzzles: clues leave a random full grid in random order, as long as its solution stays unique.

use std::array;
use std::ops::Range;

use fastrand::Rng;

use super::{random_grid, rng_for};
use crate::solver::grid::{Cell, Cells, Puzzle};
use crate::solver::search::{Counter, Solutions};
use crate::solver::simd::Backend;
use crate::solver::symmetry::{Orbits, Symmetry};

/// The puzzles with these numbers, from which no orbit of clues can go.
pub(crate) fn minimal_puzzles(
    counter: &mut Counter,
    symmetry: Symmetry,
    seed: u64,
    numbers: Range<u64>,
) -> Vec<Puzzle> {
    let orbits = symmetry.orbits();
    let mut drafts: Vec<_> = numbers.map(|number| Draft::new(&orbits, &mut rng_for(seed, number))).collect();
    let mut unfinished: Vec<_> = drafts.iter_mut().collect();
    // All drafts take a step together, so that the counter sees a whole batch.
    while !unfinished.is_empty() {
        unfinished.retain_mut(|draft| draft.remove_until_in_doubt());
        let puzzles: Vec<_> = unfinished.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect();
        for (draft, solutions) in unfinished.iter_mut().zip(counter.solve(&puzzles)) {
            if solutions == Solutions::Several {
                draft.restore_last();
            }
        }
    }
    drafts.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect()
}

impl Puzzle {
    /// A random puzzle with one solution, and with several if any clue is removed. It is the first that
    /// `ninefold generate` prints for this seed.
    pub fn random_minimal(seed: u64) -> Self {
        minimal_puzzles(&mut Counter::new(Backend::default()), Symmetry::None, seed, 0..1).remove(0)
    }
}

struct Draft {
    /// The value of each cell in the solution, and among the clues.
    solution: [u8; 81],
    givens: [u8; 81],
    /// The clues with each value. Entry 0 is unused.
    clues: [Cells; 10],
    untried: std::vec::IntoIter<Cells>,
    last: Cells,
}

impl Draft {
    fn new(orbits: &Orbits, rng: &mut Rng) -> Self {
        let solution = random_grid(rng);
        let with_value =
            |value| Cell::all().filter(|cell| usize::from(solution[cell.index()]) == value).collect();
        let untried = orbits.shuffled(rng).into_iter();
        Self { solution, givens: solution, clues: array::from_fn(with_value), untried, last: Cells::NONE }
    }

    /// Removes orbits up to and including one that may be needed. False if none was left to try.
    fn remove_until_in_doubt(&mut self) -> bool {
        while let Some(orbit) = self.untried.next() {
            self.last = orbit;
            for cell in orbit {
                self.clues[self.value(cell)] -= cell.alone();
                self.givens[cell.index()] = 0;
            }
            if !orbit.into_iter().all(|cell| self.is_single(cell)) {
                return true;
            }
        }
        false
    }

    fn restore_last(&mut self) {
        for cell in self.last {
            self.clues[self.value(cell)] |= cell.alone();
            self.givens[cell.index()] = self.solution[cell.index()];
        }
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
}
