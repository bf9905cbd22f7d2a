//! What only this process can see: the cost of each technique, and the time for a single puzzle.

use std::hint::black_box;
use std::slice;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;

use crate::bench::plan::Bench;
use crate::bench::stored::{Latency, PartCost, SlowPuzzle};
use crate::bench::work::{Task, Work};
use crate::classifier::Classifier;
use crate::error::Error;
use crate::solver::allowance::try_without_limit;
use crate::solver::analysis::Analyses;
use crate::solver::engine::profile::Part;
use crate::solver::{Counter, Engine, Puzzle, Settings};

/// The slowest puzzles, one in this many, are timed three times and keep their best. Otherwise the tail would only
/// measure interruptions.
const RETIMED_ONE_IN: usize = 50;
const SLOWEST_NAMED: usize = 5;

pub(super) fn settings(plan: &Bench, task: &Task) -> Option<Settings> {
    let Work::Classify { ordering, assume_unique, .. } = &task.work else { return None };
    let ordering = ordering.clone();
    let assume_unique = *assume_unique;
    Some(Settings { ordering, backend: plan.backend, assume_unique, ..Settings::default() })
}

/// The analyses to time, for work that is neither an ordering nor `solve`.
fn analyses(plan: &Bench, task: &Task) -> Analyses {
    let (classifier, field) = match &task.work {
        Work::Field(field, classifier) => (Classifier::clone(classifier), Some(field.clone())),
        Work::Rate => (Classifier::default(), "er".parse().ok()),
        Work::Classify { .. } | Work::Solve | Work::Subject(_) => (Classifier::default(), None),
    };
    classifier.backend(plan.backend).analyses(field.as_slice())
}

/// The cost of each part of the engine, from one batch of at most `size` puzzles. It is empty without an ordering,
/// and for the reference back end.
pub(super) fn parts(plan: &Bench, task: &Task, size: usize) -> Result<Vec<PartCost>, Error> {
    let Some(settings) = settings(plan, task) else { return Ok(Vec::new()) };
    let puzzles = task.list.isomorphs(plan.seed, 0..size.min(settings.batch_limit()));
    let mut engine = Engine::new(&settings);
    try_without_limit(|| engine.classify(&puzzles).map(drop))?;
    let mut engine = engine.profiled();
    let start = Instant::now();
    try_without_limit(|| engine.classify(&puzzles).map(drop))?;
    let efforts = &engine.outcomes().profile.parts;
    let rest = start.elapsed().saturating_sub(efforts.values().map(|effort| effort.time).sum());
    let cost = |name: &str, time: Duration| PartCost {
        name: name.into(),
        nanoseconds_per_puzzle: time.as_nanos() as f64 / puzzles.len() as f64,
        sweeps_per_puzzle: None,
        lane_occupancy: None,
    };
    let parts = efforts.iter().map(|(part, effort)| {
        let name = match *part {
            Part::Singles => "singles",
            Part::Technique(place) => settings.ordering.techniques()[place].name(),
            Part::Count => "count",
        };
        PartCost {
            sweeps_per_puzzle: Some((effort.alone + effort.in_lanes) as f64 / puzzles.len() as f64),
            lane_occupancy: (effort.lanes > 0).then(|| effort.in_lanes as f64 / effort.lanes as f64),
            ..cost(name, effort.time)
        }
    });
    Ok(parts.chain((!efforts.is_empty()).then(|| cost("other", rest))).collect())
}

/// The times of single puzzles, over the whole list or as large a random part of it as fits in `allowance`.
pub(super) fn latency(plan: &Bench, task: &Task, allowance: Duration) -> Result<Latency, Error> {
    let mut engine = settings(plan, task).map(|settings| Engine::new(&settings));
    let mut counter = Counter::new(plan.backend);
    let mut analyses = analyses(plan, task);
    let mut time = |puzzle: &Puzzle| {
        let start = Instant::now();
        try_without_limit(|| match (&mut engine, &task.work) {
            (Some(engine), _) => black_box(engine.classify(slice::from_ref(puzzle))).map(drop),
            (None, Work::Solve) => black_box(counter.solve(slice::from_ref(puzzle))).map(drop),
            (None, _) => analyses.run(slice::from_ref(puzzle)),
        })
        .map(|()| start.elapsed())
    };
    let list = &task.list;
    let start = Instant::now();
    let mut times = Vec::new();
    for &place in &list.shuffled {
        times.push((time(&list.puzzles[place])?, place, false));
        if start.elapsed() > allowance {
            break;
        }
    }
    let tail = times.len().min(times.len() / RETIMED_ONE_IN + SLOWEST_NAMED);
    loop {
        times.sort_unstable_by(|a, b| b.cmp(a));
        if times[..tail].iter().all(|&(.., is_retimed)| is_retimed) {
            break;
        }
        for (best, place, is_retimed) in times[..tail].iter_mut().filter(|(.., is_retimed)| !is_retimed) {
            let puzzle = &list.puzzles[*place];
            (*best, *is_retimed) = (time(puzzle)?.min(time(puzzle)?).min(*best), true);
        }
    }
    let mut histogram = Histogram::<u64>::new(3).expect("three digits are within its range");
    times.iter().for_each(|(time, ..)| histogram += time.as_nanos() as u64);
    let named = |&(time, place, _): &(Duration, usize, bool)| SlowPuzzle {
        line: list.lines[place],
        puzzle: list.puzzles[place].to_string(),
        microseconds: time.as_nanos() as f64 / 1e3,
    };
    Ok(Latency {
        puzzles: histogram.len(),
        p50_microseconds: histogram.value_at_quantile(0.5) as f64 / 1e3,
        p99_microseconds: histogram.value_at_quantile(0.99) as f64 / 1e3,
        max_microseconds: histogram.max() as f64 / 1e3,
        slowest: times.iter().take(SLOWEST_NAMED).map(named).collect(),
    })
}
