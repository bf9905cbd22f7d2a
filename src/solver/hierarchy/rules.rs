//! Applies braids, or trials with braids inside, until they remove nothing more.

use super::braids::BraidRule;
use crate::solver::allowance::Stopped;
use crate::solver::grid::{BandSet, Bands, Cell, Cells, Digit, Position};
use crate::solver::simd::native::natively;

/// Singles and braids up to a length, inside some levels of trials.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rules {
    pub trials: usize,
    pub length: usize,
}

/// A puzzle's position after all rules so far. Each call of [`Self::solves`] goes on from there with stronger
/// rules.
pub(super) struct Closure {
    bands: Bands,
    solution: Position,
    braids: BraidRule,
    /// For each candidate, the position in which its last trial got stuck, and the length of braids that it used.
    ends: Vec<Option<(Position, usize)>>,
}

impl Closure {
    pub(super) fn new(start: &Position, solution: Position) -> Self {
        let mut bands = Bands::unswept(start);
        natively!(|| bands.settle());
        Self { bands, solution, braids: BraidRule::default(), ends: Vec::new() }
    }

    pub(super) fn solves(&mut self, rules: Rules) -> Result<bool, Stopped> {
        let Self { bands, solution, braids, ends } = self;
        let Some(inner) = rules.inner() else {
            return Ok(braids.run(bands, rules.length)? && bands.is_full());
        };
        ends.resize(729, None);
        remove_refuted(bands, &solution.boards, |bands, (cell, digit), survivors| {
            // Go on from the end of this candidate's last trial, less what has been removed since. If nothing has,
            // the lengths that it tried then need not be tried again.
            let end = &mut ends[81 * digit.index() + cell.index()];
            let mut position = bands.position();
            let mut shortest = 1;
            if let Some((earlier, length)) = *end {
                position.boards.iter_mut().zip(earlier.boards).for_each(|(board, earlier)| *board &= earlier);
                if position.boards == earlier.boards {
                    shortest = length + 1;
                }
            }
            let mut copy = Bands::unswept(&position).supposing(cell, digit);
            let survives = survives_trial(&mut copy, inner, shortest, braids)?;
            if survives {
                *end = Some((copy.position(), inner.length));
                *survivors |= copy.placed();
            }
            Ok(!survives)
        })?;
        Ok(bands.is_full())
    }
}

impl Rules {
    fn inner(self) -> Option<Self> {
        Some(Self { trials: self.trials.checked_sub(1)?, ..self })
    }
}

/// Runs singles on a trial's copy, and then the rules with braids of each length from `shortest` up. False at a
/// contradiction.
#[inline(always)]
fn survives_trial(
    copy: &mut Bands,
    rules: Rules,
    shortest: usize,
    braids: &mut BraidRule,
) -> Result<bool, Stopped> {
    if !natively!(|| copy.settle()) {
        return Ok(false);
    }
    // Braids alone take the short ones first anyway.
    let shortest = if rules.trials == 0 { shortest.max(rules.length) } else { shortest };
    for length in shortest..=rules.length {
        if !run(copy, Rules { length, ..rules }, braids)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Applies the rules until they remove nothing more. False at a contradiction.
fn run(bands: &mut Bands, rules: Rules, braids: &mut BraidRule) -> Result<bool, Stopped> {
    let Some(inner) = rules.inner() else { return braids.run(bands, rules.length) };
    remove_refuted(bands, &[Cells::NONE; 9], |bands, (cell, digit), survivors| {
        let mut copy = bands.supposing(cell, digit);
        let survives = survives_trial(&mut copy, inner, 1, braids)?;
        if survives {
            *survivors |= copy.placed();
        }
        Ok(!survives)
    })
}

/// Tests the candidates that are not `spared`, digit after digit, and runs singles after each removal. It stops
/// once nine digits in a row have lost nothing. False at a contradiction.
///
/// `is_refuted` may add to a set of candidates that it could not refute either. They are skipped until the next
/// removal.
#[inline(always)]
fn remove_refuted(
    bands: &mut Bands,
    spared: &[Cells; 9],
    mut is_refuted: impl FnMut(&Bands, (Cell, Digit), &mut BandSet) -> Result<bool, Stopped>,
) -> Result<bool, Stopped> {
    let mut position = bands.position();
    let mut survivors = BandSet::default();
    let mut quiet_digits = 0;
    for digit in Digit::all().cycle() {
        if quiet_digits == 9 {
            break;
        }
        quiet_digits += 1;
        for cell in position.spots(digit) - spared[digit.index()] {
            if position.spots(digit).contains(cell)
                && !survivors.contains(cell, digit)
                && is_refuted(bands, (cell, digit), &mut survivors)?
            {
                position.remove(digit, cell.alone());
                *bands = Bands::settled(&position);
                if bands.has_contradiction() {
                    return Ok(false);
                }
                position = bands.position();
                survivors = BandSet::default();
                quiet_digits = 0;
            }
        }
    }
    Ok(true)
}
