//! Judges a new result against a saved one.

use super::quickest::quickest;
use super::verdict::{FINAL_RISK, Finding, Judge};
use crate::bench::measure::stats::{median, unpaired_ratio};
use crate::bench::plan::BenchPlan;
use crate::bench::stored::{Against, Benchmark, Case, Context, Gate, Runs, Verdict};
use crate::schema::Estimate;

/// The drift between two runs that is allowed for even if the machine's pace looks the same.
const LEAST_DRIFT: f64 = 0.02;
/// The pace is one loop, and the solver may feel a busy neighbour more than that does.
const DRIFT_PER_PACE: f64 = 2.0;
/// Where times are in units of the pace, this part of a change in pace is left in doubt.
const DRIFT_PER_PACED_RUN: f64 = 0.5;

pub(crate) fn against_saved(plan: &BenchPlan, name: &str, saved: &Benchmark, result: &mut Benchmark) {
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

fn compare_passes(judge: Judge, both: [&Runs; 2]) -> Finding {
    let [Some((now, pace_now)), Some((then, pace_then))] = both.map(quickest) else {
        return judge.last(both, Some(LEAST_DRIFT));
    };
    judge.last([&now, &then], Some(LEAST_DRIFT.max(DRIFT_PER_PACED_RUN * (pace_now / pace_then).ln().abs())))
}

/// For a baseline of the first release. Only an interval that is clear of the threshold decides.
fn compare_samples(judge: Judge, case: &Case, old: &Case, drift: Option<f64>) -> Finding {
    let ratio = case.timing.as_ref().zip(old.timing.as_ref()).zip(drift).and_then(|((now, then), drift)| {
        let risk = FINAL_RISK / judge.cases as f64;
        let ratio = unpaired_ratio(&now.seconds_per_puzzle(), &then.seconds_per_puzzle(), risk)?;
        Some(Estimate { low: ratio.low / drift.exp(), high: ratio.high * drift.exp(), ..ratio })
    });
    let decides = |ratio: &Estimate| !ratio.spans(1.0 + judge.threshold);
    Finding::new(ratio.filter(decides).map_or(Verdict::Inconclusive, |ratio| judge.verdict(ratio)), ratio)
}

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
    use crate::bench::stored::{Timing, Usage};
    use crate::bench::work::built_in_suite;

    #[test]
    fn a_machine_with_two_speeds_neither_makes_nor_hides_a_change() {
        // In the slow state the pace takes 1.4 times as long, and the solver 1.6 times.
        let runs = |work: f64, slow_share: f64, seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut run = |work: f64| {
                let [pace, factor] = if rng.f64() < slow_share { [1.4, 1.6] } else { [1.0; 2] };
                let seconds = work * factor * (1.0 + 0.04 * rng.f64());
                Usage {
                    seconds,
                    cpu_seconds: seconds,
                    instructions: None,
                    pace: Some(pace + 0.02 * rng.f64()),
                }
            };
            let samples = (0..400).map(|_| run(work)).collect();
            Runs { stretches: 8, samples, startups: (0..40).map(|_| run(0.01)).collect() }
        };
        let verdict = |work, now, then| {
            compare_passes(Judge { threshold: 0.05, cases: 1 }, [&runs(work, now, 1), &runs(1.0, then, 2)])
                .verdict
        };
        for (now, then) in [(0.7, 0.2), (0.2, 0.7)] {
            assert_eq!([1.0, 1.1].map(|work| verdict(work, now, then)), [Verdict::NoChange, Verdict::Slower]);
        }
        assert_eq!(verdict(1.0, 1.0, 0.0), Verdict::Inconclusive);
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
