//! The part of a benchmark in which the machine was at its quickest, which differs least from one day to the next.
//!
//! A core is a third slower while its other thread is in use. That comes and goes within a run of a stretch, so the pace
//! beside one run says little about it. But the quickest runs and the quickest paces are of the same state.

use super::passes::FEWEST_PASSES;
use crate::bench::measure::stats::median;
use crate::bench::stored::{Runs, Usage};

/// One in so many is among the quickest.
const ONE_IN: usize = 8;

/// Each stretch keeps as many of its runs as any other, so the whole list still counts. All get one pace.
/// `None` without enough passes.
pub(super) fn quickest(runs: &Runs) -> Option<(Runs, f64)> {
    let (stretches, passes) = (runs.stretches, runs.samples.len().checked_div(runs.stretches)?);
    let kept = Some(FEWEST_PASSES.max(passes / ONE_IN)).filter(|&kept| kept <= passes)?;
    let mut paces = Vec::from_iter(runs.samples.iter().filter_map(|usage| usage.pace));
    paces.sort_by(f64::total_cmp);
    let pace = median(&paces[..paces.len() * kept / passes]);
    let first = |usages: &mut dyn Iterator<Item = &Usage>, count: usize| {
        let mut usages = Vec::from_iter(usages.enumerate());
        usages.sort_by(|one, other| one.1.cpu_seconds.total_cmp(&other.1.cpu_seconds));
        usages.truncate(count);
        usages.sort_by_key(|(turn, _)| *turn);
        Vec::from_iter(
            usages.into_iter().map(|(_, usage)| Usage { pace: usage.pace.and(Some(pace)), ..*usage }),
        )
    };
    let of_stretch = |stretch| first(&mut runs.samples.iter().skip(stretch).step_by(stretches), kept);
    let by_stretch = Vec::from_iter((0..stretches).map(of_stretch));
    let samples = (0..kept).flat_map(|pass| by_stretch.iter().map(move |usages| usages[pass])).collect();
    let startups = first(&mut runs.startups.iter(), FEWEST_PASSES.max(runs.startups.len() * kept / passes));
    Some((Runs { stretches, samples, startups }, pace))
}
