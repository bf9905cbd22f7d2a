//! Braids: a candidate goes if it and a few singles, placed one at a time, leave a cell or a house without a candidate.

mod trace;

use super::{Findings, Pattern, Scope, View, candidates_of};
use crate::solver::allowance::Timer;
use crate::solver::grid::{BandSet, Bands, Cell, Digit, SingleKinds};
use crate::solver::simd::native::natively;
use trace::Round;
pub(crate) use trace::empty_slot;

/// With fewer placements left, trying them all is quicker than asking which matter.
const WORTH_A_TRACE: usize = 4;

pub(crate) fn find(position: &View, scope: Scope, findings: &mut Findings) {
    let (mut bands, mut braids) = (Bands::unswept(position), Braids::default());
    bands.place(SingleKinds::NONE);
    let spots = std::array::from_fn(|digit| position.spots(Digit::new(digit)));
    for (cell, digit) in candidates_of(spots).filter(|_| !bands.has_contradiction()) {
        let is_true =
            position.solution().is_some_and(|solution| solution.boards[digit.index()].contains(cell));
        if !is_true && braids.refute(&bands, (cell, digit), scope.limit) {
            findings.remove(digit, cell.alone(), || shortest(&bands, (cell, digit), scope.limit));
        }
    }
}

fn shortest(start: &Bands, target: (Cell, Digit), limit: usize) -> Pattern {
    let mut braids = Braids::default();
    (1..=limit).any(|length| braids.refute(start, target, length));
    let (mut pattern, mut bands, mut position) = (Pattern::default(), *start, start.position());
    for (cell, digit) in [target].into_iter().chain(braids.found.into_iter().rev()) {
        pattern =
            pattern.with(if (cell, digit) == target { "if" } else { "then" }, cell.alone(), digit.alone());
        position.place(cell, digit);
        bands.fill(BandSet::of(cell, digit));
        if bands.has_contradiction() {
            break;
        }
    }
    let slots = trace::empty_slot(&start.position(), &position.boards);
    slots.into_iter().fold(pattern, |pattern, (cells, digits)| pattern.with("none of", cells, digits))
}

/// Room for the search.
#[derive(Default)]
pub(crate) struct Braids {
    pub timer: Timer,
    /// What the last target led to, if its singles ran out without a contradiction. None of that has a braid.
    pub survivors: BandSet,
    /// The singles of the last braid, from its end.
    found: Vec<(Cell, Digit)>,
    rounds: Vec<Round>,
}

impl Braids {
    /// Whether a candidate is the target of a braid with at most so many placements, its own included.
    #[inline(always)]
    pub(crate) fn refute(&mut self, start: &Bands, (cell, digit): (Cell, Digit), length: usize) -> bool {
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
                    return false;
                }
                self.survivors |= singles;
                bands.fill(singles);
            }
            self.survivors = BandSet::default();
            bands.has_contradiction()
                && (first.has_contradiction() || self.extend(&first, length - 1, BandSet::default(), true))
        })
    }

    /// Whether up to `left` singles that are not `barred` lead to a contradiction. Each set of them is met once: a
    /// single is placed, or else barred from then on. `is_possible` if all together are known to lead to one in time.
    fn extend(&mut self, start: &Bands, left: usize, mut barred: BandSet, mut is_possible: bool) -> bool {
        natively!(|| {
            while !self.timer.is_up_after_a_step() {
                let singles = start.offers() - barred;
                let Some(mut next) = singles.first() else { break };
                if left >= WORTH_A_TRACE {
                    let Some(needed) = self.trace(start, left, barred) else { break };
                    if needed.len() <= left {
                        self.found.extend(needed.into_iter().rev());
                        return true;
                    }
                    next = needed[0];
                } else if !std::mem::take(&mut is_possible) && !is_refuted_within(start, left, barred) {
                    break;
                }
                let (mut bands, single) = (*start, BandSet::of(next.0, next.1));
                bands.fill(single);
                if bands.has_contradiction() || left > 1 && self.extend(&bands, left - 1, barred, false) {
                    self.found.push(next);
                    return true;
                }
                barred |= single;
            }
            false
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
