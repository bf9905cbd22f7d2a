//! The parts of two separate runs in which the machine went equally fast.
//!
//! A core is far slower while its twin thread is in use, and each program by a factor of its own. So dividing by the pace
//! does not make such runs comparable. But that state comes and goes, and most runs have seen some of both.

use super::passes::FEWEST_PASSES;
use crate::bench::measure::stats::median;
use crate::bench::stored::{Runs, Usage};

/// Up to this change in pace, all runs are used.
const SLIGHT_CHANGE: f64 = 0.04;
/// Otherwise one in so many is.
const ONE_IN: usize = 4;
/// So many paces are tried as the common one.
const TRIED: usize = 32;

/// As the size of a logarithm.
pub(super) fn pace_change(both: [&Runs; 2]) -> f64 {
    let [now, then] = both.map(|runs| median(&Vec::from_iter(runs.samples.iter().filter_map(|it| it.pace))));
    (now / then).ln().abs()
}

/// Each stretch keeps as many of its runs as any other, so the whole list still counts. `None` if there is no need.
pub(super) fn at_like_pace(both: [&Runs; 2]) -> Option<[Runs; 2]> {
    let has_passes =
        |runs: &&Runs| runs.stretches > 0 && runs.samples.len() >= FEWEST_PASSES * runs.stretches;
    (pace_change(both) > SLIGHT_CHANGE && both.iter().all(has_passes)).then_some(())?;
    let mut paces = Vec::from_iter(both.iter().flat_map(|runs| &runs.samples).filter_map(|usage| usage.pace));
    paces.sort_by(f64::total_cmp);
    let around = |&pace: &f64| {
        let parts = both.map(|runs| nearest_runs(runs, pace));
        let mean = |runs: &Runs| {
            runs.samples.iter().map(|it| distance(it, pace)).sum::<f64>() / runs.samples.len() as f64
        };
        (parts.iter().map(mean).sum::<f64>(), parts)
    };
    let tried = paces.iter().step_by(paces.len().div_ceil(TRIED)).map(around);
    tried.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, parts)| parts)
}

fn distance(usage: &Usage, pace: f64) -> f64 {
    usage.pace.map_or(f64::MAX, |own| (own / pace).ln().abs())
}

fn nearest_runs(runs: &Runs, pace: f64) -> Runs {
    let nearest = |usages: &mut dyn Iterator<Item = &Usage>, of: usize| {
        let mut usages = Vec::from_iter(usages.copied().enumerate());
        usages.sort_by(|one, other| distance(&one.1, pace).total_cmp(&distance(&other.1, pace)));
        usages.truncate(FEWEST_PASSES.max(of / ONE_IN));
        usages.sort_by_key(|(turn, _)| *turn);
        Vec::from_iter(usages.into_iter().map(|(_, usage)| usage))
    };
    let (stretches, passes) = (runs.stretches, runs.samples.len() / runs.stretches);
    let of_stretch = |first| nearest(&mut runs.samples.iter().skip(first).step_by(stretches), passes);
    let by_stretch = Vec::from_iter((0..stretches).map(of_stretch));
    let samples = (0..by_stretch[0].len()).flat_map(|pass| by_stretch.iter().map(move |usages| usages[pass]));
    Runs {
        stretches,
        samples: samples.collect(),
        startups: nearest(&mut runs.startups.iter(), runs.startups.len()),
    }
}
