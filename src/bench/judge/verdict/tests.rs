//! The gate on a simulated machine with drift and stalls.

use super::*;
use crate::bench::measure::stats::tests::Machine;
use crate::bench::stored::Usage;

/// A program's seconds for its start, and for a stretch: on the CPU, and asleep.
#[derive(Clone, Copy)]
struct Costs {
    startup: f64,
    work: fn(usize) -> [f64; 2],
}

const USUAL: Costs = Costs { startup: 0.01, work: |_| [1.0, 0.0] };

/// One of five cases. A busy machine makes most runs wait.
fn gate(seed: u64, (noise, is_busy): (f64, bool), stretches: usize, both: [Costs; 2]) -> Verdict {
    let judge = Judge { threshold: 0.05, cases: 5 };
    let mut machine = Machine::new(seed, noise);
    let mut runs = [(); 2].map(|()| Runs { stretches, ..Runs::default() });
    for pair in 0..120 {
        let mut turns = [0, 1];
        machine.rng.shuffle(&mut turns);
        for side in turns {
            let mut run = |[work, sleep]: [f64; 2]| {
                let cpu_seconds = machine.time(work + both[side].startup);
                let waiting =
                    if is_busy && machine.rng.f64() < 0.5 { machine.rng.f64() * cpu_seconds } else { 0.0 };
                Usage { seconds: cpu_seconds + sleep + waiting, cpu_seconds, instructions: None, pace: None }
            };
            runs[side].samples.push(run((both[side].work)(pair % stretches)));
            runs[side].startups.extend((pair < 24).then(|| run([0.0; 2])));
        }
        if let Some(finding) = judge.early(runs.each_ref()) {
            return finding.verdict;
        }
    }
    judge.last(runs.each_ref(), None).verdict
}

fn count(machine: (f64, bool), stretches: usize, both: [Costs; 2], verdict: Verdict) -> usize {
    (0..100).filter(|&seed| gate(seed, machine, stretches, both) == verdict).count()
}

#[test]
fn drift_stalls_and_a_busy_machine_raise_no_false_alarm() {
    for (is_busy, stretches) in [(false, 1), (true, 1), (false, 10), (true, 10)] {
        assert!(
            count((0.03, is_busy), stretches, [USUAL; 2], Verdict::NoChange) >= 90,
            "{is_busy} {stretches}"
        );
        for noise in [0.03, 0.1, 0.3, 1.0] {
            assert!(
                count((noise, is_busy), stretches, [USUAL; 2], Verdict::Slower) <= 4,
                "{noise} {is_busy} {stretches}"
            );
        }
    }
}

#[test]
fn a_tenth_more_is_caught_wherever_it_lies_and_whether_it_works_or_sleeps() {
    let works: [fn(usize) -> [f64; 2]; 4] = [
        |_| [1.1, 0.0],
        |_| [1.0, 0.1],
        |stretch| [if stretch == 3 { 2.0 } else { 1.0 }, 0.0],
        |stretch| [1.0, if stretch == 3 { 1.0 } else { 0.0 }],
    ];
    for (place, work) in works.into_iter().enumerate() {
        for is_busy in [false, true] {
            let caught = count((0.03, is_busy), 10, [Costs { work, ..USUAL }, USUAL], Verdict::Slower);
            assert!(caught >= 90, "{place} {is_busy}: {caught}");
        }
    }
    assert!(
        count((0.03, false), 10, [Costs { work: |_| [0.9, 0.0], ..USUAL }, USUAL], Verdict::Faster) >= 95
    );
}

#[test]
fn start_up_neither_hides_a_slowdown_nor_escapes() {
    let slow_start = Costs { startup: 1.0, ..USUAL };
    assert!(
        count(
            (0.005, false),
            1,
            [Costs { work: |_| [1.1, 0.0], ..slow_start }, slow_start],
            Verdict::NoChange
        ) <= 2
    );
    assert!(count((0.03, false), 1, [Costs { startup: 0.1, ..USUAL }, USUAL], Verdict::Slower) >= 95);
}

#[test]
fn a_change_under_the_threshold_is_no_regression() {
    assert!(
        count((0.02, false), 1, [Costs { work: |_| [1.025, 0.0], ..USUAL }, USUAL], Verdict::Slower) <= 2
    );
}

#[test]
fn too_much_noise_or_too_long_a_list_is_inconclusive() {
    assert!(count((0.5, false), 1, [USUAL; 2], Verdict::Inconclusive) >= 90);
    assert_eq!(count((0.01, false), 41, [USUAL; 2], Verdict::Inconclusive), 100);
}

#[test]
fn instructions_decide_what_the_times_leave_open() {
    let verdict = |change: f64| {
        let mut machine = Machine::new(1, 0.5);
        let mut runs = |work: f64| {
            let mut run = |work: f64| {
                let seconds = machine.time(work);
                Usage { seconds, cpu_seconds: seconds, instructions: Some((1e9 * work) as u64), pace: None }
            };
            let samples = (0..9).map(|_| run(work)).collect();
            Runs { stretches: 1, samples, startups: (0..3).map(|_| run(0.001)).collect(), crowded: false }
        };
        Judge { threshold: 0.05, cases: 1 }.last([&runs(change), &runs(1.0)], None).verdict
    };
    assert_eq!([verdict(1.0), verdict(1.07)], [Verdict::NoChange, Verdict::Slower]);
}
