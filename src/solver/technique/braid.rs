//! Braids: a candidate goes if it and a few singles, placed one at a time, leave a cell or a house without a candidate.

mod trace;

use super::{Findings, Pattern, Scope, View, candidates_of};
use crate::solver::allowance::{OutOfTime, Timer};
use crate::solver::grid::{BandSet, Bands, Cell, Digit, SingleKinds};
use crate::solver::simd::native::natively;
use trace::Round;
pub(crate) use trace::empty_slot;

/// With fewer placements left, trying them all is quicker than asking which matter.
const WORTH_A_TRACE: usize = 4;

pub(crate) fn find(position: &View, scope: Scope, findings: &mut Findings) -> Result<(), OutOfTime> {
    let mut bands = Bands::unswept(position);
    let mut braids = Braids::default();
    bands.place(SingleKinds::NONE);
    let spots = std::array::from_fn(|digit| position.spots(Digit::new(digit)));
    for (cell, digit) in candidates_of(spots).filter(|_| !bands.has_contradiction()) {
        let is_true =
            position.solution().is_some_and(|solution| solution.boards[digit.index()].contains(cell));
        if is_true || !braids.refute(&bands, (cell, digit), scope.limit)? {
            continue;
        }
        if findings.is_explaining() {
            let pattern = shortest(&bands, (cell, digit), scope.limit)?;
            findings.remove(digit, cell.alone(), || pattern);
        } else {
            findings.remove_unexplained(digit, cell.alone());
        }
    }
    Ok(())
}

/// The pattern of a shortest braid for a target that has one within `limit`.
fn shortest(start: &Bands, target: (Cell, Digit), limit: usize) -> Result<Pattern, OutOfTime> {
    let mut braids = Braids::default();
    for length in 1..=limit {
        if braids.refute(start, target, length)? {
            break;
        }
    }
    let mut pattern = Pattern::default();
    let mut bands = *start;
    let mut position = start.position();
    for (cell, digit) in [target].into_iter().chain(braids.found.into_iter().rev()) {
        pattern =
            pattern.with(if (cell, digit) == target { "if" } else { "then" }, cell.alone(), digit.alone());
        position.place(cell, digit);
        bands.fill(BandSet::of(cell, digit));
        if bands.has_contradiction() {
            break;
        }
    }
    if let Some((cells, digits)) = empty_slot(&start.position(), &position.boards) {
        pattern = pattern.with("none of", cells, digits);
    }
    Ok(pattern)
}

/// Room for the search.
#[derive(Default)]
pub(crate) struct Braids {
    timer: Timer,
    /// What the last target led to, if its singles ran out without a contradiction. None of that has a braid.
    pub survivors: BandSet,
    /// The singles of the last braid, from its end.
    found: Vec<(Cell, Digit)>,
    rounds: Vec<Round>,
}

impl Braids {
    /// Whether a candidate is the target of a braid with at most so many placements, its own included.
    #[inline(always)]
    pub(crate) fn refute(
        &mut self,
        start: &Bands,
        (cell, digit): (Cell, Digit),
        length: usize,
    ) -> Result<bool, OutOfTime> {
        natively!(|| {
            self.found.clear();
            self.survivors = BandSet::of(cell, digit);
            let mut first = *start;
            first.fill(self.survivors);
            let mut bands = first;
            for _ in 1..length {
                let singles = bands.offers();
                if bands.has_contradiction() {
                    break;
                } else if singles.is_empty() {
                    return Ok(false);
                }
                self.survivors |= singles;
                bands.fill(singles);
            }
            self.survivors = BandSet::default();
            if !bands.has_contradiction() {
                return Ok(false);
            }
            if first.has_contradiction() {
                return Ok(true);
            }
            self.extend(&first, length - 1, BandSet::default(), true)
        })
    }

    /// Whether up to `left` singles that are not `barred` lead to a contradiction. Each set of them is met once: a
    /// single is placed, or else barred from then on. `is_possible` if all together are known to lead to one in time.
    fn extend(
        &mut self,
        start: &Bands,
        left: usize,
        mut barred: BandSet,
        mut is_possible: bool,
    ) -> Result<bool, OutOfTime> {
        natively!(|| {
            loop {
                self.timer.step()?;
                let singles = start.offers() - barred;
                let Some(mut next) = singles.first() else { break };
                if left >= WORTH_A_TRACE {
                    let Some(needed) = self.trace(start, left, barred) else { break };
                    if needed.len() <= left {
                        self.found.extend(needed.into_iter().rev());
                        return Ok(true);
                    }
                    next = needed[0];
                } else if !std::mem::take(&mut is_possible) && !is_refuted_within(start, left, barred) {
                    break;
                }
                let single = BandSet::of(next.0, next.1);
                let mut bands = *start;
                bands.fill(single);
                if bands.has_contradiction() || left > 1 && self.extend(&bands, left - 1, barred, false)? {
                    self.found.push(next);
                    return Ok(true);
                }
                barred |= single;
            }
            Ok(false)
        })
    }

    /// If `left` rounds of singles lead to a contradiction: those that it needs, in an order that can be placed.
    #[inline(always)]
    fn trace(&mut self, start: &Bands, left: usize, barred: BandSet) -> Option<Vec<(Cell, Digit)>> {
        let mut bands = *start;
        self.rounds.clear();
        while !bands.has_contradiction() {
            let placed =
                Some(bands.offers() - barred).filter(|it| !it.is_empty() && self.rounds.len() < left)?;
            self.rounds.push(Round { before: bands.position(), placed });
            bands.fill(placed);
        }
        Some(trace::needed(&self.rounds))
    }
}

/// Whether so many rounds, each of all singles that are not barred, lead to a contradiction. As many singles can only then.
#[inline(always)]
fn is_refuted_within(start: &Bands, rounds: usize, barred: BandSet) -> bool {
    let mut bands = *start;
    for _ in 0..rounds {
        let singles = bands.offers() - barred;
        if singles.is_empty() {
            break;
        }
        bands.fill(singles);
        if bands.has_contradiction() {
            return true;
        }
    }
    false
}
