//! Makes the passes of two days comparable: it keeps the runs that had a core to themselves, and brings them to one pace.
//!
//! A change of clock slows a solver and the pace alike. A shared core slows each by an amount of its own.

use super::passes::{FEWEST_PASSES, by_stretch};
use crate::bench::measure::stats::median;
use crate::bench::stored::{Pace, Runs, Usage};

/// The drift that is allowed for even between runs on cores of their own.
pub(super) const LEAST_DRIFT: f64 = 0.02;
/// A core counts as shared from this logarithm of `sharing` over the least. Sharing it for a whole run gives 0.25 or more.
const SHARED: f64 = 0.1;
/// This part of that logarithm is left in doubt.
const DRIFT_PER_SHARING: f64 = 0.5;
/// One in so many measures of `sharing` may be too low by chance.
const TOO_LOW_ONE_IN: usize = 100;
/// Of the runs on a core of their own, the quickest count, since the pace does not feel others' use of memory.
const KEPT_ONE_IN: usize = 4;

/// Both, and the drift to allow for between them. `None` unless both have enough passes with a pace.
pub(super) fn at_common_pace(both: [&Runs; 2]) -> Option<([Runs; 2], f64)> {
    let paces = both.iter().flat_map(|runs| &runs.samples).map(|usage| usage.pace);
    let (seconds, mut sharings): (Vec<_>, Vec<_>) =
        paces.map(|pace| pace.map(|it| (it.seconds, it.sharing))).collect::<Option<_>>()?;
    sharings.sort_by(f64::total_cmp);
    let common = CommonPace(Pace {
        seconds: median(&seconds),
        sharing: *sharings.get(sharings.len() / TOO_LOW_ONE_IN)?,
    });
    let [(now, one), (then, other)] = [common.least_shared(both[0])?, common.least_shared(both[1])?];
    Some(([now, then], LEAST_DRIFT.max(DRIFT_PER_SHARING * one.max(other))))
}

/// The pace to which times are brought, with the `sharing` of a core that is not shared.
struct CommonPace(Pace);

impl CommonPace {
    /// Each stretch keeps as many runs as any other, so the whole list still counts. It comes with their mean excess.
    fn least_shared(&self, runs: &Runs) -> Option<(Runs, f64)> {
        let stretches = by_stretch(&runs.samples, runs.stretches);
        let passes = stretches.iter().map(|usages| self.count_to_keep(usages)).min()?;
        let kept: Vec<_> = stretches.iter().map(|usages| self.keep(usages, passes)).collect::<Option<_>>()?;
        let samples =
            Vec::from_iter((0..passes).flat_map(|pass| kept.iter().map(move |usages| usages[pass])));
        let startups = self.keep(&runs.startups, self.count_to_keep(&runs.startups))?;
        let sharing_excess =
            samples.iter().map(|usage| self.sharing_excess(usage)).sum::<f64>() / samples.len() as f64;
        Some((Runs { samples, startups, ..*runs }, sharing_excess))
    }

    fn count_to_keep(&self, usages: &[Usage]) -> usize {
        let unshared = usages.iter().filter(|usage| self.sharing_excess(usage) == 0.0).count();
        FEWEST_PASSES.max(unshared / KEPT_ONE_IN)
    }

    /// The least shared, and among equals the quickest, in the order of time. They get the shortest waits of all, as
    /// other programs only add to those.
    fn keep(&self, usages: &[Usage], count: usize) -> Option<Vec<Usage>> {
        let paced = |usage: &Usage| Some(usage.cpu_seconds * self.0.seconds / usage.pace?.seconds);
        let cpu: Vec<_> = usages.iter().map(paced).collect::<Option<_>>()?;
        let mut turns = Vec::from_iter(0..usages.len());
        turns.sort_by(|&one, &other| {
            let by_sharing =
                self.sharing_excess(&usages[one]).total_cmp(&self.sharing_excess(&usages[other]));
            by_sharing.then(cpu[one].total_cmp(&cpu[other]))
        });
        let turns = turns.get_mut(..count)?;
        turns.sort_unstable();
        let mut waits = Vec::from_iter(usages.iter().map(Usage::waiting));
        waits.sort_by(f64::total_cmp);
        let kept = |(&turn, wait): (&usize, f64)| Usage {
            seconds: cpu[turn] + wait,
            cpu_seconds: cpu[turn],
            ..usages[turn]
        };
        Some(turns.iter().zip(waits).map(kept).collect())
    }

    /// How far its core was shared, or 0.
    fn sharing_excess(&self, usage: &Usage) -> f64 {
        let sharing_excess = usage.pace.map_or(f64::MAX, |pace| (pace.sharing / self.0.sharing).ln());
        if sharing_excess < SHARED { 0.0 } else { sharing_excess }
    }
}
