//! Rounds of singles until most lanes have come to rest: the loop of the first stage, of trials and of the search.

use super::{Lanes, Survey, UsedSingles};
use crate::solver::simd::Vector;

/// Decides which singles each round sweeps.
pub(crate) trait Rounds<V> {
    /// The lanes in which a single that it may sweep is left.
    fn pending(&self, survey: &Survey<V>) -> V;

    /// Runs one round.
    fn sweep(&mut self, lanes: &mut Lanes<V>, active: V, before: &Survey<V>) -> Survey<V>;
}

/// Each live lane is in one of these.
pub(crate) struct Standing<V> {
    /// It may have singles left.
    pub active: V,
    pub stalled: V,
    pub solved: V,
    pub dead: V,
}

/// Every round sweeps the singles that a lane allows, for runs of which only the end matters.
impl<V: Vector> Rounds<V> for UsedSingles<V> {
    #[inline(always)]
    fn pending(&self, survey: &Survey<V>) -> V {
        (self.naked & survey.naked_single) | (self.hidden & survey.hidden_single)
    }

    #[inline(always)]
    fn sweep(&mut self, lanes: &mut Lanes<V>, _: V, _: &Survey<V>) -> Survey<V> {
        lanes.place_singles(self.naked, self.hidden)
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
        let mut has_swept = false;
        loop {
            let unfinished = live & survey.open & !survey.dead;
            let active = unfinished & rounds.pending(&survey);
            if !active.any() || (has_swept && active.count() <= tolerated) {
                let solved = live & !survey.open & !survey.dead;
                let dead = live & survey.dead;
                return Standing { active, stalled: unfinished & !active, solved, dead };
            }
            (survey, has_swept) = (rounds.sweep(self, active, &survey), true);
        }
    }

    /// The same where no record is kept, so that the order of the singles does not matter.
    #[inline(always)]
    pub(crate) fn run_singles_in_any_order(&mut self, live: V) -> Standing<V> {
        let survey = self.survey();
        self.run_singles(&mut UsedSingles { naked: V::ALL, hidden: V::ALL }, (live, survey), live.count() / 3)
    }
}
