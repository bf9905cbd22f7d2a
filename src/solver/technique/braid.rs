//! Braids: a candidate goes if it and a few singles, placed one at a time, leave a cell or a house without a
//! candidate.
//!
//! The plain algorithm places that candidate, the *target*, and tries every sequence of singles up to the length
//! limit. It is made faster in three ways:
//!
//! 1. Only the set of placements matters, not their order. So the search branches on one single: either it is
//!    placed, or it is *barred* from then on. Each set then comes up once.
//! 2. A *round* places all singles that are not barred at once. If n rounds reach no contradiction, n singles
//!    cannot either, and the branch is dropped.
//! 3. If the rounds do reach one, it is traced back to the singles that it needs. If those are few enough, they are
//!    a braid. If not, the first of them is the single to branch on.

mod trace;

use super::{Findings, Pattern, Scope, View, candidates_of};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{BandSet, Bands, Cell, Digit, SingleKinds};
use crate::solver::simd::native::natively;
use trace::Round;
pub(crate) use trace::empty_unit;

/// With fewer placements left than this, branching on any single is quicker than tracing a contradiction back.
const WORTH_A_TRACE: usize = 4;

pub(crate) fn find(position: &View, scope: Scope, findings: &mut Findings) -> Result<(), Stopped> {
    let mut bands = Bands::unswept(position);
    let mut braids = Braids::default();
    bands.place(SingleKinds::NONE);
    let spots = std::array::from_fn(|digit| position.spots(Digit::new(digit)));
    for (cell, digit) in candidates_of(spots).filter(|_| !bands.has_contradiction()) {
        let is_true =
            position.solution().is_some_and(|solution| solution.boards[digit.index()].contains(cell));
        let passes_rounds = || {
            natively!(|| {
                let mut first = bands;
                first.fill(BandSet::of(cell, digit));
                first.has_contradiction() || is_refuted_within(&first, scope.limit - 1, BandSet::default())
            })
        };
        if is_true || !passes_rounds() || !braids.refute(&bands, (cell, digit), scope.limit)? {
            continue;
        }
        if findings.is_explaining() {
            let pattern = shortest(&bands, (cell, digit), scope.limit)?;
            findings.remove(digit, cell.alone(), || pattern);
            if findings.most_instances() == 1 {
                break;
            }
        } else {
            findings.remove_unexplained(digit, cell.alone());
        }
    }
    Ok(())
}

/// The pattern of a shortest braid for a target that has one within `limit`.
fn shortest(start: &Bands, target: (Cell, Digit), limit: usize) -> Result<Pattern, Stopped> {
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
    if let Some((cells, digits)) = empty_unit(&start.position(), &position.boards) {
        pattern = pattern.with("none of", cells, digits);
    }
    Ok(pattern)
}

/// The search for braids, with memory that it reuses from one target to the next.
#[derive(Default)]
pub(crate) struct Braids {
    timer: Timer,
    /// The singles of the last braid found, last one first.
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
    ) -> Result<bool, Stopped> {
        natively!(|| {
            self.found.clear();
            let mut first = *start;
            first.fill(BandSet::of(cell, digit));
            Ok(first.has_contradiction() || self.extend(&first, length - 1, BandSet::default())?)
        })
    }

    /// Whether placing up to `left` singles that are not `barred` leads to a contradiction.
    fn extend(&mut self, start: &Bands, left: usize, mut barred: BandSet) -> Result<bool, Stopped> {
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
                } else if !is_refuted_within(start, left, barred) {
                    break;
                }
                let single = BandSet::of(next.0, next.1);
                let mut bands = *start;
                bands.fill(single);
                if bands.has_contradiction() || left > 1 && self.extend(&bands, left - 1, barred)? {
                    self.found.push(next);
                    return Ok(true);
                }
                barred |= single;
            }
            Ok(false)
        })
    }

    /// The singles that a contradiction needs, in an order in which they can be placed. `None` if `left` rounds
    /// reach no contradiction.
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

/// Whether this many rounds lead to a contradiction. If not, neither does any sequence of as many singles.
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
