//! Puzzles grown from the empty grid: random digits go into random cells until one solution remains.

use std::ops::Range;

use fastrand::Rng;

use super::rng_for;
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cell, Cells, Digit, Digits, Puzzle};
use crate::solver::search::{Counter, Solutions};
use crate::solver::symmetry::Symmetry;

/// The puzzles with these numbers. The list is empty if `is_late` says to stop.
pub(crate) fn random_add_puzzles(
    counter: &mut Counter,
    symmetry: Symmetry,
    seed: u64,
    numbers: Range<u64>,
    is_late: &dyn Fn() -> bool,
) -> Result<Vec<Puzzle>, Stopped> {
    let orbits = symmetry.orbits();
    let start = |mut rng: Rng| GrowingPuzzle::new(orbits.shuffled(&mut rng), rng);
    let mut drafts: Vec<_> = numbers.map(|number| start(rng_for(seed, number))).collect();
    let mut unfinished: Vec<_> = drafts.iter_mut().collect();
    // All drafts take a step together, so that the counter sees a whole batch.
    while !unfinished.is_empty() {
        if is_late() {
            return Ok(Vec::new());
        }
        let puzzles: Vec<_> = unfinished.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect();
        let mut solutions = counter.solve(&puzzles)?.into_iter();
        unfinished.retain_mut(|draft| solutions.next().is_some_and(|solutions| draft.step(&solutions)));
    }
    Ok(drafts.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect())
}

struct GrowingPuzzle {
    givens: [u8; 81],
    /// The cells yet to be filled, orbit by orbit from the end, and those left of the current orbit.
    orbits: Vec<Cells>,
    orbit: Cells,
    /// The cell that was filled last, and the digits that it could try instead.
    cell: Cell,
    untried: Digits,
    rng: Rng,
}

impl GrowingPuzzle {
    fn new(orbits: Vec<Cells>, rng: Rng) -> Self {
        let mut draft = Self {
            givens: [0; 81],
            orbits,
            orbit: Cells::NONE,
            cell: Cell::default(),
            untried: Digits::NONE,
            rng,
        };
        draft.step(&Solutions::Several);
        draft
    }

    /// Takes the next step, given the solutions of the givens so far. False once the puzzle is done.
    fn step(&mut self, solutions: &Solutions) -> bool {
        match solutions {
            Solutions::One(solution) => {
                let solution = solution.cells().expect("a solution has no pencil marks");
                self.orbit.into_iter().for_each(|cell| self.givens[cell.index()] = solution[cell.index()]);
                return false;
            }
            Solutions::Several => self.take_next_cell(),
            // There was a solution without this cell, so one of its other digits has one.
            Solutions::None => {}
        }
        let choice = self.rng.u32(..self.untried.len() as u32) as usize;
        let digit = self.untried.into_iter().nth(choice).unwrap_or_default();
        self.untried -= digit.alone();
        self.givens[self.cell.index()] = digit.value();
        true
    }

    fn take_next_cell(&mut self) {
        if self.orbit.is_empty() {
            self.orbit = self.orbits.pop().unwrap_or_default();
        }
        self.cell = self.orbit.first().expect("a full grid has at most one solution");
        self.orbit = self.orbit.without_first();
        let seen = self.cell.peers().into_iter().filter_map(|peer| self.givens[peer.index()].checked_sub(1));
        self.untried = Digits::ALL - seen.map(|index| Digit::new(index.into())).collect();
    }
}
