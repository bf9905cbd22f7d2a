//! A quick guess at how hard a puzzle is, in far finer steps than a rating has.
//!
//! A pass supposes each candidate, follows the singles, and removes the candidates that fail. In a hard puzzle few
//! fail, and the others lead to little. So the guess counts the candidates that are left under each supposition that
//! stands. A puzzle that such passes cannot solve is harder than any that they can.

use crate::solver::grid::{Bands, Position, Puzzle};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Rounds, candidates_of};

/// Above any sum of passes.
const STUCK: u32 = 1 << 28;

#[derive(Default)]
pub(crate) struct Hardness(Rounds);

impl Hardness {
    /// The most that a puzzle gets without a pass.
    pub(crate) const OF_SINGLES: u32 = 81;

    /// Of a puzzle with one solution.
    pub(crate) fn of_path(&mut self, puzzle: &Puzzle) -> u32 {
        self.passes(puzzle, 0)
    }

    /// The same up to the first placement.
    pub(crate) fn of_opening(&mut self, puzzle: &Puzzle) -> u32 {
        without_singles(puzzle)
            .map_or_else(|height| height, |position| self.passes(puzzle, position.open.len() - 1))
    }

    /// The same for the first step. The sooner a candidate fails, the easier it is to remove, and the more it counts.
    pub(crate) fn of_first_step(&mut self, puzzle: &Puzzle) -> u32 {
        let position = match without_singles(puzzle) {
            Ok(position) => position,
            Err(height) => return height,
        };
        let rounds = &mut self.0;
        let mut ease = 0;
        natively!(|| {
            for load in 0..rounds.load(candidates_of(position.boards.map(|board| board & position.open))) {
                rounds.suppose(load);
                let mut weight = 1 << 16;
                while rounds.play(|_| ease += weight) && weight > 1 {
                    weight /= 4;
                }
            }
        });
        STUCK - ease
    }

    /// It ends once no more than `goal` cells are open.
    fn passes(&mut self, puzzle: &Puzzle, goal: usize) -> u32 {
        let rounds = &mut self.0;
        natively!(|| {
            let mut bands = Bands::unswept_start(puzzle);
            bands.settle();
            let mut sum = bands.open().len() as u32;
            while bands.open().len() > goal {
                let mut position = bands.position();
                let mut refuted = Vec::new();
                let mut survivors = 0;
                for load in 0..rounds.load(candidates_of(position.boards.map(|board| board & position.open)))
                {
                    rounds.suppose(load);
                    while rounds.play(|number| refuted.push(number)) {}
                    survivors += rounds.survivors();
                }
                if refuted.is_empty() {
                    return STUCK + survivors;
                }
                sum += survivors;
                for (cell, digit) in refuted.into_iter().map(|number| rounds.candidate(number)) {
                    position.remove(digit, cell.alone());
                }
                bands = Bands::unswept(&position);
                bands.settle();
            }
            sum
        })
    }
}

/// The start of a puzzle that has open cells and no single. Any other gets a height instead: the more cells singles
/// fill, the lower.
fn without_singles(puzzle: &Puzzle) -> Result<Position, u32> {
    let start = natively!(|| Bands::start(puzzle));
    let filled = start.open.len() - Bands::settled(&start).open().len();
    if filled == 0 && !start.open.is_empty() { Ok(start) } else { Err(Hardness::OF_SINGLES - filled as u32) }
}
