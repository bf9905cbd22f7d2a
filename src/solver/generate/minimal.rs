//! Random minimal puzzles: clues leave a random full grid in random order, as long as its solution stays unique.

use std::ops::Range;

use fastrand::Rng;

use super::{random_grid, rng_for};
use crate::solver::allowance::{Stopped, without_limit};
use crate::solver::grid::{Cell, Cells, Digit, Digits, Puzzle};
use crate::solver::search::{Counter, Doubt};
use crate::solver::simd::Backend;
use crate::solver::symmetry::{Orbits, Symmetry};

/// The puzzles with these numbers, from which no orbit of clues can go. The list is empty if `is_late` says to
/// stop.
pub(crate) fn minimal_puzzles(
    counter: &mut Counter,
    symmetry: Symmetry,
    seed: u64,
    numbers: Range<u64>,
    is_late: &dyn Fn() -> bool,
) -> Result<Vec<Puzzle>, Stopped> {
    let orbits = symmetry.orbits();
    let mut drafts: Vec<_> =
        numbers.map(|number| ShrinkingPuzzle::new(&orbits, &mut rng_for(seed, number))).collect();
    let mut unfinished: Vec<_> = drafts.iter_mut().collect();
    // All drafts take a step together, so that the counter sees a whole batch.
    while !unfinished.is_empty() {
        if is_late() {
            return Ok(Vec::new());
        }
        unfinished.retain_mut(|draft| draft.remove_until_in_doubt());
        let puzzles: Vec<_> = unfinished.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect();
        let doubts: Vec<_> = unfinished.iter().map(|draft| draft.doubt).collect();
        for (draft, has_several) in unfinished.iter_mut().zip(counter.have_several(&puzzles, &doubts)?) {
            if has_several {
                draft.toggle_last();
            }
        }
    }
    Ok(drafts.iter().map(|draft| Puzzle::from_cells(draft.givens)).collect())
}

impl Puzzle {
    /// A random puzzle with one solution, and with several if any clue is removed. It is the first that
    /// `ninefold generate` prints for this seed.
    pub fn random_minimal(seed: u64) -> Self {
        let mut counter = Counter::new(Backend::default());
        without_limit(|| minimal_puzzles(&mut counter, Symmetry::None, seed, 0..1, &|| false)).remove(0)
    }
}

struct ShrinkingPuzzle {
    /// The value of each cell in the solution, and among the clues.
    solution: [u8; 81],
    givens: [u8; 81],
    /// The clues, the clues with each digit, and the digits of the clues in each house.
    clues: Cells,
    with_digit: [Cells; 9],
    in_house: [Digits; 27],
    untried: std::vec::IntoIter<Cells>,
    /// The orbit that was removed last.
    last: Cells,
    doubt: Doubt,
}

impl ShrinkingPuzzle {
    fn new(orbits: &Orbits, rng: &mut Rng) -> Self {
        let solution = random_grid(rng);
        let mut with_digit = [Cells::NONE; 9];
        Cell::all().for_each(|cell| with_digit[usize::from(solution[cell.index()] - 1)] |= cell.alone());
        Self {
            solution,
            givens: solution,
            clues: Cells::ALL,
            with_digit,
            in_house: [Digits::ALL; 27],
            untried: orbits.shuffled(rng).into_iter(),
            last: Cells::NONE,
            doubt: None,
        }
    }

    /// Removes orbits up to and including one that may be needed. False if none was left to try.
    fn remove_until_in_doubt(&mut self) -> bool {
        while let Some(orbit) = self.untried.next() {
            self.last = orbit;
            self.toggle_last();
            let doubtful: Cells = orbit.into_iter().filter(|&cell| !self.is_single(cell)).collect();
            if let Some(cell) = doubtful.first() {
                self.doubt = (!doubtful.has_several()).then(|| (cell, self.digit(cell)));
                return true;
            }
        }
        false
    }

    /// Removes the last orbit, or puts it back.
    fn toggle_last(&mut self) {
        self.clues = self.clues ^ self.last;
        for cell in self.last {
            let digit = self.digit(cell);
            self.givens[cell.index()] ^= digit.value();
            self.with_digit[digit.index()] = self.with_digit[digit.index()] ^ cell.alone();
            for house in cell.houses() {
                self.in_house[house.index()] = self.in_house[house.index()] ^ digit.alone();
            }
        }
    }

    /// Whether the clues alone make the blank `cell` a naked or hidden single, which saves a search.
    fn is_single(&self, cell: Cell) -> bool {
        let digit = self.digit(cell);
        if cell.houses().iter().fold(digit.alone(), |seen, house| seen | self.in_house[house.index()])
            == Digits::ALL
        {
            return true;
        }
        let barred = self.clues | self.with_digit[digit.index()].seen_by_any();
        cell.houses().iter().any(|house| house.cells() - barred == cell.alone())
    }

    fn digit(&self, cell: Cell) -> Digit {
        Digit::new(usize::from(self.solution[cell.index()] - 1))
    }
}
