//! The runs of one case as strips of dots. Where the gate judged its time, they are the runs that the gate used.

use super::scale::{axis_covering, extent, sorted, without_outliers};
use super::words::{case_name, change, change_cell, number};
use crate::bench::stored::{Against, Benchmark, Case, Gate, Runs, Timing, Usage};
use crate::output::document::axis::Axis;
use crate::output::document::cell::TableCell;
use crate::output::document::model::{Section, Sentence};
use crate::output::document::table::{Mark, Row, Table};
use crate::schema::Estimate;

type Measure = fn(&Usage) -> Option<f64>;
const CLOCK: Measure = |usage| Some(usage.seconds);
const CPU: Measure = |usage| Some(usage.cpu_seconds);
const INSTRUCTIONS: Measure = |usage| Some(usage.instructions? as f64);

pub(super) fn section(benchmark: &Benchmark, case: &Case) -> Section {
    let mut section = Section::new(&format!("Samples of {}", case_name(case))).with(Sentence::note(
        "A dot is one run less start-up, or one pair of runs, and further left is faster. An upright line is the median, \
         or the gate's estimate. A band is the threshold, and a ring at the edge lies beyond the axis.",
    ));
    let own = || ("this run", microseconds(case.timing.as_ref()));
    let mut strips = vec![own()];
    if let (Some(gate), Some(against)) = (&benchmark.gate, &case.against) {
        if against.time_ratio.is_some() {
            section.add_detail(ratios(case, against, gate));
        }
        // Only a comparison of passes over the whole list gives a ratio of start-ups.
        if !gate.interleaved && against.startup_ratio.is_some() {
            section.add(Sentence::note(
                "The verdict compares passes over the whole list, by the quickest runs of each part, brought to one pace. \
                 Below are all runs of this side's passes. The baseline's are in its own file.",
            ));
            strips = vec![("this run", microseconds(case.whole_list.as_ref()))];
        } else if gate.interleaved || against.time_ratio.is_some() {
            strips.push(("baseline", microseconds(against.timing.as_ref())));
        }
    }
    section.add_detail(times("µs a puzzle", strips));

    // Peers get a chart of their own, since a far slower one would hide the difference from the baseline.
    let peers =
        benchmark.peers.iter().filter(|peer| peer.list.hash == case.list.hash && peer.timing.is_some());
    let mut strips = vec![own()];
    strips.extend(peers.map(|peer| (peer.name.as_str(), microseconds(peer.timing.as_ref()))));
    if strips.len() > 1 {
        section.add_detail(times("µs a puzzle, beside the peers", strips));
    }
    section
}

/// Each run's time for one puzzle, in ascending order.
fn microseconds(timing: Option<&Timing>) -> Vec<f64> {
    let Some(timing) = timing else { return Vec::new() };
    let passes = timing.runs.as_ref().filter(|runs| runs.stretches > 0);
    let seconds = match passes.and_then(|runs| work(runs, CLOCK)) {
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

fn times(name: &str, strips: Vec<(&str, Vec<f64>)>) -> Table {
    let mut table = Table::new("program", &["runs", "min", "median", "max"]).named(name);
    let mut covered = Vec::new();
    for (label, values) in strips.into_iter().filter(|(_, values)| !values.is_empty()) {
        let last = values.len() - 1;
        let median = values[last / 2].midpoint(values[values.len() / 2]);
        let mut cells = vec![TableCell::count(values.len() as u64)];
        cells.extend([values[0], median, values[last]].map(|it| TableCell::real(Some(it), number)));
        covered.extend(without_outliers(&values));
        let middle = Estimate { value: median, low: median, high: median };
        table.add(Row::new(label, cells).marked(Mark::Samples(values, Some(middle))));
    }
    Table { axis: axis_covering(covered, number), ..table }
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
    // The verdict's time comes from whichever of the measures was surest, so it has a row of its own.
    for (label, estimate, pairs) in [
        ("time in the verdict", against.time_ratio, None),
        ("clock", None, pairs(CLOCK)),
        ("CPU", against.cpu_ratio, against.cpu_ratio.and(pairs(CPU))),
        ("instructions", against.instruction_ratio, against.instruction_ratio.and(pairs(INSTRUCTIONS))),
        ("start-up", against.startup_ratio, None),
    ] {
        let pairs = pairs.unwrap_or_default();
        covered.extend(without_outliers(&pairs));
        if let Some(estimate) = estimate {
            covered.extend(extent(estimate));
        }
        if estimate.is_some() || !pairs.is_empty() {
            table.add(Row::new(label, vec![change_cell(estimate)]).marked(Mark::Samples(pairs, estimate)));
        }
    }
    Table { axis: axis_covering(covered, change).map(|axis| Axis { band: Some(band), ..axis }), ..table }
}
