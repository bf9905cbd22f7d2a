//! Rounds of singles until most lanes have come to rest: the loop of the first stage, of trials and of the search.

use super::{Lanes, Survey};
use crate::solver::simd::Vector;

/// Decides which singles each round sweeps.
pub(crate) trait Rounds<V> {
    /// After this many rounds, each lane has placed a digit or is known to have stalled.
    const FEWEST: usize;

    /// Runs one round. Returns its survey, and the lanes that have not stalled even if it placed nothing there.
    fn sweep(&mut self, lanes: &mut Lanes<V>, active: V, before: Survey<V>) -> (Survey<V>, V);
}

/// Each live lane is in one of these.
pub(crate) struct Standing<V> {
    /// It may have singles left.
    pub active: V,
    pub stalled: V,
    pub solved: V,
    pub dead: V,
}

/// Both singles in every round, for runs of which only the end matters.
struct BothAtOnce;

impl<V: Vector> Rounds<V> for BothAtOnce {
    const FEWEST: usize = 1;

    #[inline(always)]
    fn sweep(&mut self, lanes: &mut Lanes<V>, _: V, _: Survey<V>) -> (Survey<V>, V) {
        (lanes.place_singles(V::ALL, V::ALL), V::NONE)
    }
}

impl<V: Vector> Lanes<V> {
    /// Runs rounds on the `live` lanes until no more than `tolerated` are active. A round costs the same however
    /// few are, so the stragglers do better to wait for a fuller load.
    #[inline(always)]
    pub(crate) fn run_singles<R: Rounds<V>>(
        &mut self,
        rounds: &mut R,
        (live, mut survey): (V, Survey<V>),
        tolerated: usize,
    ) -> Standing<V> {
        let (mut active, mut stalled) = (live & survey.open & !survey.dead, V::NONE);
        for round in 0.. {
            if !active.any() || (round >= R::FEWEST && active.count() <= tolerated) {
                break;
            }
            let pending;
            (survey, pending) = rounds.sweep(self, active, survey);
            stalled |= active & !survey.placed & !pending;
            active &= survey.open & !survey.dead & !stalled;
        }
        let alive = live & !survey.dead;
        Standing { active, stalled: alive & stalled, solved: alive & !survey.open, dead: live & survey.dead }
    }

    /// The same where no record is kept, so that the order of the singles does not matter.
    #[inline(always)]
    pub(crate) fn run_singles_in_any_order(&mut self, live: V) -> Standing<V> {
        let survey = self.survey();
        self.run_singles(&mut BothAtOnce, (live, survey), live.count() / 3)
    }
}
