//! The runs of one case as strips of dots. Where the gate judged its time, they are the runs that the gate used.

use super::scale::{axis_covering, extent, sorted, without_outliers};
use super::words::{case_name, change, change_cell, number};
use crate::bench::stored::{Against, Benchmark, Case, Gate, Runs, Timing, Usage};
use crate::output::document::{Axis, Mark, Row, Section, Sentence, Table, TableCell};
use crate::schema::Estimate;

const RUNS_LEGEND: &str = "A dot is one run less start-up, and the upright line is the median. A ring at the edge \
    is a run beyond the axis.";
const RATIOS_LEGEND: &str = "Further left is faster. Lines are the gate's estimates with their intervals, and the \
    band is the threshold. After interleaved runs, each pair is a dot.";

type Measure = fn(&Usage) -> Option<f64>;
const CLOCK: Measure = |usage| Some(usage.seconds);
const CPU: Measure = |usage| Some(usage.cpu_seconds);
const INSTRUCTIONS: Measure = |usage| Some(usage.instructions? as f64);

pub(super) fn section(benchmark: &Benchmark, case: &Case) -> Section {
    let mut section = Section::new(&format!("Samples of {}", case_name(case)));
    let own = || ("this run", microseconds(case.timing.as_ref(), CLOCK));
    let mut strips = vec![own()];
    let mut unit = "µs a puzzle";
    if let (Some(gate), Some(against)) = (&benchmark.gate, &case.against) {
        if against.time_ratio.is_some() {
            section.add_detail(ratios(case, against, gate));
        }
        // Only a comparison of passes over the whole list gives a ratio of start-ups.
        if !gate.interleaved && against.startup_ratio.is_some() {
            section.add(Sentence::note(
                "The verdict compares passes over the whole list, by their quickest runs on a core of their own. \
                 These are all the runs of this result's passes. The baseline's are in its own file.",
            ));
            strips = vec![("this run", microseconds(case.whole_list.as_ref(), CPU))];
            unit = "µs of CPU time a puzzle";
        } else if gate.interleaved || against.time_ratio.is_some() {
            strips.push(("baseline", microseconds(against.timing.as_ref(), CLOCK)));
        }
    }
    section.add_detail(times(unit, strips));

    // Peers get a chart of their own, since a far slower one would hide the difference from the baseline.
    let peers =
        benchmark.peers.iter().filter(|peer| peer.list.hash == case.list.hash && peer.timing.is_some());
    let mut strips = vec![own()];
    strips.extend(peers.map(|peer| (peer.name.as_str(), microseconds(peer.timing.as_ref(), CLOCK))));
    if strips.len() > 1 {
        section.add_detail(times("µs a puzzle, beside the peers", strips));
    }
    section
}

/// Each run's time for one puzzle, in ascending order. Runs that are no part of a pass always go by the clock.
fn microseconds(timing: Option<&Timing>, measure: Measure) -> Vec<f64> {
    let Some(timing) = timing else { return Vec::new() };
    let passes = timing.runs.as_ref().filter(|runs| runs.stretches > 0);
    let seconds = match passes.and_then(|runs| work(runs, measure)) {
        Some(runs) => runs.iter().map(|seconds| seconds / timing.puzzles_per_sample as f64).collect(),
        None => timing.seconds_per_puzzle(),
    };
    sorted(seconds.iter().map(|seconds| 1e6 * seconds).collect())
}

/// What each run took beyond the median start-up, which is how the gate counts the runs of a pass.
fn work(runs: &Runs, measure: Measure) -> Option<Vec<f64>> {
    let startups = sorted(runs.startups.iter().filter_map(measure).collect());
    let startup = startups.get(startups.len() / 2)?;
    // Noise can make a run look shorter than its start-up.
    runs.samples.iter().map(|usage| measure(usage).map(|it| f64::max(it - startup, it / 1000.0))).collect()
}

/// Of at least one sorted value.
fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn times(name: &str, strips: Vec<(&str, Vec<f64>)>) -> Table {
    let mut table = Table::new("program", &["runs", "min", "median", "max"]).named(name);
    let mut covered = Vec::new();
    for (label, values) in strips.into_iter().filter(|(_, values)| !values.is_empty()) {
        let last = values.len() - 1;
        let median = median(&values);
        let mut cells = vec![TableCell::count(values.len() as u64)];
        cells.extend([values[0], median, values[last]].map(|it| TableCell::real(Some(it), number)));
        covered.extend(without_outliers(&values));
        let middle = Estimate { value: median, low: median, high: median };
        table.add(Row::new(label, cells).marked(Mark::Samples(values, Some(middle))));
    }
    Table { axis: axis_covering(covered, number), legend: RUNS_LEGEND.into(), ..table }
}

/// The gate's estimates. After interleaved runs, each measure also has a dot for each pair.
fn ratios(case: &Case, against: &Against, gate: &Gate) -> Table {
    let pairs = |measure: Measure| {
        let new = work(case.timing.as_ref().filter(|_| gate.interleaved)?.runs.as_ref()?, measure)?;
        let old = work(against.timing.as_ref()?.runs.as_ref()?, measure)?;
        Some(sorted(new.iter().zip(old).map(|(new, old)| new / old).collect()))
    };
    let slower = 1.0 + gate.threshold.abs();
    let band = [1.0 / slower, slower];
    let mut table = Table::new("measure", &["change"]).named("Against the baseline");
    let mut covered = band.to_vec();
    // The verdict's time comes from whichever measure was surest, so it has a row of its own.
    for (label, estimate, pairs) in [
        ("time in the verdict", against.time_ratio, None),
        ("clock, median pair", None, pairs(CLOCK)),
        ("CPU", against.cpu_ratio, against.cpu_ratio.and(pairs(CPU))),
        ("instructions", against.instruction_ratio, against.instruction_ratio.and(pairs(INSTRUCTIONS))),
    ] {
        let pairs = pairs.unwrap_or_default();
        let cell = match estimate {
            Some(it) => {
                covered.extend(extent(it));
                change_cell(estimate)
            }
            None if pairs.is_empty() => continue,
            None => TableCell::real(Some(median(&pairs) - 1.0), |growth| change(1.0 + growth)),
        };
        covered.extend(without_outliers(&pairs));
        table.add(Row::new(label, vec![cell]).marked(Mark::Samples(pairs, estimate)));
    }
    // Start-up is not drawn: its interval is so wide that it would flatten the rest.
    if against.startup_ratio.is_some() {
        table.add(Row::new("start-up", vec![change_cell(against.startup_ratio)]));
    }
    let axis = axis_covering(covered, change).map(|axis| Axis { band: Some(band), ..axis });
    Table { axis, legend: RATIOS_LEGEND.into(), ..table }
}
