//! Puzzles with further clues from their solutions.

use std::array;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use super::{minimal_puzzles, rng_for};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cell, Cells, Puzzle};
use crate::solver::search::{Counter, Solutions};
use crate::solver::symmetry::{Orbits, Symmetry};

/// A puzzle needs a blank.
pub(crate) const MOST_CLUES: u8 = 80;

/// The minimal puzzles with these numbers, each filled up to a random number of `clues`. The list is empty if
/// `is_late` says to stop.
pub(crate) fn padded_puzzles(
    counter: &mut Counter,
    (symmetry, clues): (Symmetry, &RangeInclusive<u8>),
    seed: u64,
    numbers: Range<u64>,
    is_late: &dyn Fn() -> bool,
) -> Result<Vec<Puzzle>, Stopped> {
    let minimal = minimal_puzzles(counter, symmetry, seed, numbers.clone(), is_late)?;
    let orbits = symmetry.orbits();
    let pad = |((puzzle, solutions), number): ((&Puzzle, Solutions), u64)| {
        let Solutions::One(solution) = solutions else { return puzzle.clone() };
        let mut rng = rng_for(!seed, number);
        let least = puzzle.clues().max(*clues.start()).min(MOST_CLUES);
        let wanted = rng.u8(least..=least.max(MOST_CLUES.min(*clues.end())));
        with_more_clues(puzzle, &solution, wanted - puzzle.clues(), &orbits, &mut rng)
    };
    Ok(minimal.iter().zip(counter.solve(&minimal)?).zip(numbers).map(pad).collect())
}

/// The puzzle with `count` more clues, or with as many as whole orbits and [`MOST_CLUES`] allow.
pub(crate) fn with_more_clues(
    puzzle: &Puzzle,
    solution: &Puzzle,
    count: u8,
    orbits: &Orbits,
    rng: &mut Rng,
) -> Puzzle {
    let room = count.min(MOST_CLUES.saturating_sub(puzzle.clues()));
    let mut added = Cells::NONE;
    for orbit in orbits.shuffled(rng) {
        let is_blank = orbit.first().is_some_and(|cell| puzzle.named(cell).len() != 1);
        if is_blank && (added | orbit).len() <= room.into() {
            added |= orbit;
        }
    }
    if let Some((&cells, values)) = puzzle.cells().zip(solution.cells()) {
        let mut cells = cells;
        added.for_each(|cell| cells[cell.index()] = values[cell.index()]);
        return Puzzle::from_cells(cells);
    }
    let source = |cell| if added.contains(cell) { solution } else { puzzle };
    Puzzle::from_marks(array::from_fn(|index| source(Cell::new(index)).named(Cell::new(index))))
}
