//! Applies braids until they remove nothing more.
//!
//! Nearly all candidates are no target, and [`Rounds`] tells that for all of them at once: where n rounds of singles
//! reach no contradiction, n placements cannot. Only the others are searched, the soonest refuted first.

use crate::solver::allowance::Stopped;
use crate::solver::grid::Bands;
use crate::solver::simd::native::natively;
use crate::solver::technique::braid::Braids;
use crate::solver::technique::{Rounds, candidates_of};

#[derive(Default)]
pub(super) struct BraidRule {
    rounds: Rounds,
    braids: Braids,
    suspects: Vec<usize>,
}

impl BraidRule {
    /// Removes the targets of braids up to this length, with singles after each. The singles must have run already.
    /// False at a contradiction.
    pub(super) fn run(&mut self, bands: &mut Bands, length: usize) -> Result<bool, Stopped> {
        while self.remove_some(bands, length)? {
            if bands.has_contradiction() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// False if there is no target.
    fn remove_some(&mut self, bands: &mut Bands, length: usize) -> Result<bool, Stopped> {
        let Self { rounds, braids, suspects } = self;
        let start = bands.position();
        let mut position = start;
        for load in 0..natively!(|| rounds.load(candidates_of(start.boards.map(|board| board & start.open))))
        {
            natively!(|| rounds.suppose(load));
            for _ in 0..length {
                suspects.clear();
                let goes_on = natively!(|| rounds.play(|number| suspects.push(number)));
                for (cell, digit) in suspects.iter().map(|&number| rounds.candidate(number)) {
                    if position.boards[digit.index()].contains(cell)
                        && braids.refute(bands, (cell, digit), length)?
                    {
                        position.remove(digit, cell.alone());
                        *bands = Bands::settled(&position);
                        if bands.has_contradiction() {
                            return Ok(true);
                        }
                        position = bands.position();
                    }
                }
                // Short braids are cheap, and may spare the search for long ones.
                if position != start {
                    return Ok(true);
                } else if !goes_on {
                    break;
                }
            }
        }
        Ok(false)
    }
}
