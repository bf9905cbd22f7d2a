//! A benchmark's samples as strips of dots.

use super::axis::{Axis, extent, label, sorted, without_outliers};
use crate::bench::show::words::{case_name, change, number};
use crate::bench::stored::{Benchmark, Case, Gate, Timing};
use crate::output::html::page::escape;
use crate::output::html::tables::beside;
use crate::schema::Estimate;

pub(super) const SAMPLES_NOTE: &str = "A dot is one run less start-up, or one pair of runs; further left is faster. \
    Upright lines mark medians, or the gate's estimate with its interval, and the band is the threshold. \
    Rings at the edge are outliers beyond the axis.";

const WIDTH: f64 = 520.0;
const PLOT: [f64; 2] = [110.0, 500.0];
const STRIP_HEIGHT: f64 = 30.0;
const MOST_DOTS: usize = 500;

struct Strip<'a> {
    name: &'a str,
    class: &'static str,
    /// Ascending.
    values: Vec<f64>,
    estimate: Option<Estimate>,
}

pub(super) fn sample_charts(benchmark: &Benchmark) -> String {
    let charts = benchmark.cases.iter().filter_map(|case| {
        let own = || strip("this run", "own", case.timing.as_ref());
        let baseline = strip("baseline", "baseline", case.against.as_ref().and_then(|it| it.timing.as_ref()));
        let peers = benchmark.peers.iter().filter(|peer| peer.list.hash == case.list.hash);
        let peers: Vec<_> =
            peers.filter_map(|peer| strip(&peer.name, "peer", peer.timing.as_ref())).collect();
        let times = |strips: Vec<Strip>| chart("µs a puzzle", &strips, None, number);
        let mut html = times(own().into_iter().chain(baseline).collect());
        html.extend(benchmark.gate.as_ref().and_then(|gate| pair_chart(case, gate)));
        // A far slower peer on the same axis would hide the difference from the baseline.
        if !peers.is_empty() {
            html += &times(own().into_iter().chain(peers).collect());
        }
        (!html.is_empty()).then(|| format!("<div><h3>{}</h3>{html}</div>\n", escape(&case_name(case))))
    });
    let charts: Vec<_> = charts.collect();
    if charts.is_empty() { String::new() } else { beside(&charts) }
}

fn strip<'a>(name: &'a str, class: &'static str, timing: Option<&Timing>) -> Option<Strip<'a>> {
    let values = sorted(timing?.seconds_per_puzzle().into_iter().map(|seconds| 1e6 * seconds));
    (!values.is_empty()).then_some(Strip { name, class, values, estimate: None })
}

fn pair_chart(case: &Case, gate: &Gate) -> Option<String> {
    let against = case.against.as_ref().filter(|_| gate.interleaved)?;
    let (new, old) =
        (case.timing.as_ref()?.seconds_per_puzzle(), against.timing.as_ref()?.seconds_per_puzzle());
    let values = sorted(new.iter().zip(old).map(|(new, old)| new / old));
    let pairs = (!values.is_empty()).then_some(Strip {
        name: "pairs",
        class: "own",
        values,
        estimate: against.time_ratio,
    })?;
    let slower = 1.0 + gate.threshold.abs();
    Some(chart("time against the baseline", &[pairs], Some([1.0 / slower, slower]), change))
}

fn chart(unit: &str, strips: &[Strip], band: Option<[f64; 2]>, show: fn(f64) -> String) -> String {
    let dots = strips.iter().flat_map(|strip| without_outliers(&strip.values));
    let estimates = strips.iter().flat_map(|strip| strip.estimate).flat_map(extent);
    let Some(axis) = Axis::covering(dots.chain(estimates).chain(band.into_iter().flatten()), PLOT) else {
        return String::new();
    };
    let bottom = STRIP_HEIGHT * strips.len() as f64;
    let mut svg = String::new();
    if let Some([from, to]) = band.map(|band| band.map(|it| axis.place(it))) {
        svg +=
            &format!("<rect class=\"band\" x=\"{from:.1}\" width=\"{:.1}\" height=\"{bottom}\"/>", to - from);
    }
    let caption = |x: f64, y: f64, text: &str| {
        format!("<text class=\"tick\" x=\"{x:.1}\" y=\"{y}\" text-anchor=\"middle\">{text}</text>")
    };
    for tick in axis.ticks() {
        let x = axis.place(tick);
        svg += &format!("<line x1=\"{x:.1}\" x2=\"{x:.1}\" y2=\"{bottom}\"/>");
        svg += &caption(x, bottom + 13.0, &show(tick));
    }
    let scale = if axis.is_logarithmic { ", logarithmic" } else { "" };
    svg += &caption(PLOT[0].midpoint(PLOT[1]), bottom + 27.0, &format!("{unit}{scale}"));
    svg.extend(
        (0..).zip(strips).map(|(row, it)| draw(it, &axis, STRIP_HEIGHT * (f64::from(row) + 0.5), show)),
    );
    let height = bottom + 32.0;
    format!(
        "<svg class=\"plot strips\" viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{unit}\">{svg}</svg>\n"
    )
}

fn draw(strip: &Strip, axis: &Axis, y: f64, show: fn(f64) -> String) -> String {
    let Strip { name, class, values, estimate } = strip;
    let mut svg = format!("<text y=\"{}\">{}</text>", y + 4.0, label(name, 16));
    for (count, &value) in values.iter().step_by(values.len().div_ceil(MOST_DOTS)).enumerate() {
        // Steps of the golden ratio keep neighbours apart.
        let (x, y) = (axis.place(value), y + 16.0 * ((0.5 + 0.618 * count as f64).fract() - 0.5));
        let ring = if axis.holds(value) { "" } else { " class=\"beyond\"" };
        svg += &format!(
            "<circle{ring} cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\"><title>{}</title></circle>",
            show(value)
        );
    }
    let median = values[values.len() / 2].midpoint(values[(values.len() - 1) / 2]);
    let x = axis.place(estimate.map_or(median, |it| it.value));
    svg += &format!("<path class=\"estimate\" d=\"M{x:.1} {}v24\"/>", y - 12.0);
    if let Some(it) = estimate {
        svg += &format!(
            "<path class=\"estimate\" d=\"M{:.1} {y}H{:.1}\"/>",
            axis.place(it.low),
            axis.place(it.high)
        );
    }
    format!("<g class=\"{class}\">{svg}</g>")
}
