//! Judges a new result against a saved one.
//!
//! Cases are matched by their puzzles and their work, and their records are compared exactly. Times are compared only
//! if the machine and the settings are the same: by the passes over whole lists, or by the plain samples if the
//! baseline has no passes.

use super::paced::{LEAST_DRIFT, at_common_pace};
use super::verdict::{FINAL_RISK, Finding, Judge};
use crate::bench::measure::stats::{median, unpaired_ratio};
use crate::bench::plan::Bench;
use crate::bench::stored::{Against, Benchmark, Case, Context, Gate, Runs, Verdict};
use crate::schema::Estimate;

/// The drift to allow for each unit of change in the machine's pace. It is over 1 because the pace is one small loop,
/// and a busy neighbour may slow the solver more than it slows that loop.
const DRIFT_PER_PACE: f64 = 2.0;
/// The drift to allow if other programs kept all cores busy. Programs that take turns on a core empty each other's
/// caches, which the pace does not show.
const CROWDED_DRIFT: f64 = 0.15;

pub(crate) fn against_saved(plan: &Bench, name: &str, saved: &Benchmark, result: &mut Benchmark) {
    let judge = Judge { threshold: plan.threshold, cases: result.cases.len() };
    let differences = differences(&result.context, &saved.context);
    let pace_change = (median(&result.context.pace) / median(&saved.context.pace)).ln().abs();
    let is_comparable = pace_change.is_finite() && differences.is_empty();
    let drift = is_comparable.then(|| LEAST_DRIFT.max(DRIFT_PER_PACE * pace_change));
    let mut drift_allowed = None;
    for case in &mut result.cases {
        let against = match saved.case_like(case).filter(|old| old.fault.is_none()) {
            _ if case.fault.is_some() => Against::new(Verdict::Failed),
            None => Against::new(Verdict::Inconclusive).noting(why_unmatched(case, saved)),
            Some(old) => {
                let mut against = Against::of_records(case, old, plan.allow_changed_records);
                if plan.budget.is_some() {
                    against.add_times(match [&*case, old].map(|it| it.whole_list.as_ref()?.runs.as_ref()) {
                        [Some(now), Some(then)] if differences.is_empty() => {
                            compare_passes(judge, [now, then])
                        }
                        _ => {
                            drift_allowed = drift;
                            compare_samples(judge, case, old, drift)
                        }
                    });
                    against.timing.clone_from(&old.timing);
                }
                against
            }
        };
        case.against = Some(against);
    }
    let mut gate = Gate::over(&result.cases, name.into(), false, plan.threshold);
    for old in saved.cases.iter().filter(|old| result.case_like(old).is_none()) {
        gate.verdict = gate.verdict.max(Verdict::Inconclusive);
        gate.notes.push(format!(
            "The baseline's {} on {} was not run. Use the same options, or --save a new baseline.",
            old.work, old.list.name
        ));
    }
    if plan.budget.is_some() {
        gate.notes.extend(match drift_allowed {
            Some(drift) => Some(format!(
                "The baseline has no passes over whole lists, so samples are compared, allowing for a drift of {:.0}%. \
                 A slowdown on a few puzzles may go unseen: --save a new baseline.",
                100.0 * drift.exp_m1()
            )),
            None if !differences.is_empty() => Some(format!(
                "Times are not compared, since the machine or its use differs: {}.",
                differences.join("; ")
            )),
            None => drift.is_none().then(|| "The baseline holds no times.".into()),
        });
        if gate.verdict == Verdict::Inconclusive {
            gate.notes
                .push("Gate on speed with --baseline-exe, or on the records alone with --no-times.".into());
        }
    }
    result.gate = Some(gate);
}

/// Compares the passes of this run and of the baseline at a common pace. If either ran on a crowded machine, only CPU
/// time is compared, and the verdict is at best inconclusive.
fn compare_passes(judge: Judge, both: [&Runs; 2]) -> Finding {
    let Some((mut paced, mut drift)) = at_common_pace(both) else { return Finding::of_too_few_passes(both) };
    let crowded = both.iter().zip(["this run", "the baseline's run"]).find(|(runs, _)| runs.crowded);
    if crowded.is_some() {
        let usages = paced.iter_mut().flat_map(|runs| runs.samples.iter_mut().chain(&mut runs.startups));
        usages.for_each(|usage| usage.seconds = usage.cpu_seconds);
        drift = drift.max(CROWDED_DRIFT);
    }
    let mut finding = judge.last(paced.each_ref(), Some(drift));
    if let Some((_, when)) = crowded {
        finding.verdict = finding.verdict.max(Verdict::Inconclusive);
        finding.notes.push(format!(
            "Other programs kept all cores busy during {when}. This is CPU time alone, in which sleeping does not show."
        ));
    } else if finding.verdict == Verdict::Inconclusive && drift > LEAST_DRIFT {
        finding.notes.push("Too few runs had a core to themselves. A larger --budget finds more.".into());
    }
    finding
}

/// Compares plain samples, for a baseline without passes, as the first release wrote them. Only an interval that is
/// clear of the threshold decides.
fn compare_samples(judge: Judge, case: &Case, old: &Case, drift: Option<f64>) -> Finding {
    let ratio = case.timing.as_ref().zip(old.timing.as_ref()).zip(drift).and_then(|((now, then), drift)| {
        let risk = FINAL_RISK / judge.cases as f64;
        let ratio = unpaired_ratio(&now.seconds_per_puzzle(), &then.seconds_per_puzzle(), risk)?;
        Some(Estimate { low: ratio.low / drift.exp(), high: ratio.high * drift.exp(), ..ratio })
    });
    let decides = |ratio: &Estimate| !ratio.spans(1.0 + judge.threshold);
    Finding::new(ratio.filter(decides).map_or(Verdict::Inconclusive, |ratio| judge.verdict(ratio)), ratio)
}

/// Describes each difference between the two machines or settings that makes their times incomparable.
fn differences(now: &Context, then: &Context) -> Vec<String> {
    let facts = |it: &Context| {
        [
            ("CPU", it.cpu.clone()),
            ("system", it.system.clone()),
            ("cores", it.cores.to_string()),
            ("back end", it.backend.clone()),
            ("threads", it.threads.to_string()),
            ("optimised", it.optimised.to_string()),
        ]
    };
    let changed = facts(now).into_iter().zip(facts(then)).filter(|(now, then)| now != then);
    changed.map(|((fact, now), (_, then))| format!("{fact} {now}, in the baseline {then}")).collect()
}

fn why_unmatched(case: &Case, saved: &Benchmark) -> String {
    match saved.cases.iter().find(|old| old.works_like(case) && old.fault.is_none()) {
        Some(_) => format!(
            "The list differs: the baseline has none with the puzzles of {}. Use the same list, or --save a new baseline.",
            case.list.name
        ),
        None => "The baseline has no such case. Use the same options, or --save a new baseline.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::stored::{Pace, Timing, Usage};
    use crate::bench::work::built_in_suite;

    /// A day on a machine whose cores are sometimes shared, which slows the pace 1.4 times and the solver 1.6 times.
    #[derive(Clone, Copy)]
    struct Day {
        work: f64,
        startup: f64,
        waiting: f64,
        clock: f64,
        shared: f64,
        crowded: bool,
    }

    const CALM: Day = Day { work: 1.0, startup: 0.2, waiting: 0.0, clock: 1.0, shared: 0.0, crowded: false };

    fn verdict(now: Day, then: Day) -> Verdict {
        let mut rng = fastrand::Rng::with_seed(1);
        let [now, then] = [now, then].map(|day| {
            let mut run = |work: f64, waiting: f64| {
                let [sharing, factor] = if rng.f64() < day.shared { [1.4, 1.6] } else { [1.0; 2] };
                let cpu_seconds = (day.startup + work) * day.clock * factor * (1.0 + 0.04 * rng.f64());
                let sharing = sharing + 0.02 * rng.f64();
                let pace = Some(Pace { seconds: day.clock * sharing, sharing });
                Usage { seconds: cpu_seconds + waiting, cpu_seconds, instructions: None, pace }
            };
            let samples = (0..400).map(|_| run(day.work, day.waiting)).collect();
            let startups = (0..100).map(|_| run(0.0, 0.0)).collect();
            Runs { stretches: 4, samples, startups, crowded: day.crowded }
        });
        compare_passes(Judge { threshold: 0.05, cases: 1 }, [&now, &then]).verdict
    }

    #[test]
    fn another_clock_and_shared_cores_neither_make_nor_hide_a_change() {
        let busy = Day { clock: 1.25, shared: 0.9, ..CALM };
        for (now, then) in [(busy, CALM), (CALM, busy)] {
            assert_eq!(verdict(now, then), Verdict::NoChange);
            for slower in
                [Day { work: 1.1, ..now }, Day { waiting: 0.15, ..now }, Day { startup: 0.25, ..now }]
            {
                assert_eq!(verdict(slower, then), Verdict::Slower);
            }
        }
    }

    #[test]
    fn a_core_that_is_always_shared_shows_only_a_large_change() {
        let shared = Day { shared: 1.0, ..CALM };
        assert_eq!(verdict(shared, CALM), Verdict::Inconclusive);
        assert_eq!(verdict(Day { work: 1.5, ..shared }, CALM), Verdict::Slower);
    }

    #[test]
    fn waiting_for_a_core_is_no_slowdown_and_hides_none() {
        let crowded = Day { waiting: 1.0, crowded: true, ..CALM };
        assert_eq!(verdict(crowded, CALM), Verdict::Inconclusive);
        assert_eq!(verdict(Day { waiting: 0.5, ..CALM }, crowded), Verdict::Inconclusive);
        assert_eq!(verdict(Day { work: 1.08, ..crowded }, CALM), Verdict::Inconclusive);
        assert_eq!(verdict(Day { work: 1.3, ..CALM }, crowded), Verdict::Slower);
    }

    #[test]
    fn separate_runs_decide_only_beyond_the_drift() {
        let timed = |seconds: f64| {
            let samples = (0..20).map(|at| seconds * (1.0 + 0.002 * f64::from(at % 7))).collect();
            let timing = Timing {
                puzzles_per_sample: 9,
                samples,
                startup_seconds: 0.0,
                puzzles_per_second: None,
                runs: None,
            };
            Case { timing: Some(timing), ..built_in_suite(false)[0].case() }
        };
        let judge = Judge { threshold: 0.05, cases: 1 };
        let verdict = |change, drift| compare_samples(judge, &timed(change), &timed(1.0), drift).verdict;
        assert_eq!(verdict(1.0, Some(0.02)), Verdict::NoChange);
        assert_eq!(verdict(1.1, Some(0.02)), Verdict::Slower);
        assert_eq!(verdict(0.8, Some(0.02)), Verdict::Faster);
        assert_eq!(verdict(2.0, Some(0.3)), Verdict::Slower);
        for (change, drift) in [(1.0, Some(0.1)), (1.1, Some(0.07)), (2.0, None)] {
            assert_eq!(verdict(change, drift), Verdict::Inconclusive);
        }
    }
}
