//! Makes passes that were timed on different days comparable.
//!
//! Each run comes with its *pace*: how long a fixed piece of work took on the same core meanwhile, and how far the
//! core was shared with another hardware thread. A change of clock speed slows the solver and the fixed work alike,
//! so it can be divided out. A shared core slows them by different amounts, so it cannot. Therefore:
//!
//! 1. Take the median pace of all runs of both days as the common pace, and nearly the least `sharing` as that of a
//!    core that is not shared.
//! 2. Scale each run's CPU time to the common pace.
//! 3. For each stretch of the list, keep the quickest quarter of the runs that had the core to themselves, but at
//!    least three runs, even if those were shared.
//! 4. Allow for a drift between the days, which grows with the sharing that is left in the kept runs.

use super::passes::{FEWEST_PASSES, by_stretch};
use crate::bench::measure::stats::median;
use crate::bench::stored::{Pace, Runs, Usage};

/// The drift that is allowed for even between runs on cores of their own.
pub(super) const LEAST_DRIFT: f64 = 0.02;
/// A core counts as shared once the logarithm of its `sharing`, relative to an unshared core, reaches this. Sharing
/// it for a whole run gives 0.25 or more.
const SHARED: f64 = 0.1;
/// The drift to allow for each unit of that logarithm in the kept runs.
const DRIFT_PER_SHARING: f64 = 0.5;
/// The lowest one in this many values of `sharing` are ignored, since they may be low by chance.
const TOO_LOW_ONE_IN: usize = 100;
/// Of the runs on a core of their own, the quickest one in this many are kept. The others may have been slowed by
/// other programs' use of memory, which the pace does not show.
const KEPT_ONE_IN: usize = 4;

/// The kept runs of both days at their common pace, and the drift to allow for between them. Returns `None` unless
/// both have enough passes, and every run has a pace.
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
    /// The runs to keep, and their mean [excess of sharing](Self::sharing_excess). Every stretch keeps the same
    /// number of runs, so that they still make whole passes over the list.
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

    /// Keeps the `count` least shared runs, and among equals the quickest, in their original order and scaled to the
    /// common pace. In place of their own waiting times they get the shortest of all the runs, since other programs
    /// can only lengthen a wait. Returns `None` if there are too few runs.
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

    /// The logarithm of a run's `sharing` relative to an unshared core, or 0 if that is below [`SHARED`].
    fn sharing_excess(&self, usage: &Usage) -> f64 {
        let sharing_excess = usage.pace.map_or(f64::MAX, |pace| (pace.sharing / self.0.sharing).ln());
        if sharing_excess < SHARED { 0.0 } else { sharing_excess }
    }
}
