//! A benchmark's samples as strips of dots.

use maud::{Markup, html};

use super::axis::{Axis, extent, label, sorted, without_outliers};
use crate::bench::show::words::{case_name, change, number};
use crate::bench::stored::{Benchmark, Case, Gate, Timing};
use crate::output::html::markup::{is_empty, joined, tenths};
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

pub(super) fn sample_charts(benchmark: &Benchmark) -> Markup {
    let charts = benchmark.cases.iter().filter_map(|case| {
        let own = || strip("this run", "own", case.timing.as_ref());
        let baseline = strip("baseline", "baseline", case.against.as_ref().and_then(|it| it.timing.as_ref()));
        let peers = benchmark.peers.iter().filter(|peer| peer.list.hash == case.list.hash);
        let peers: Vec<_> =
            peers.filter_map(|peer| strip(&peer.name, "peer", peer.timing.as_ref())).collect();
        let times = |strips: Vec<Strip>| chart("µs a puzzle", &strips, None, number);
        let mut charts = vec![times(own().into_iter().chain(baseline).collect())];
        charts.extend(benchmark.gate.as_ref().and_then(|gate| pair_chart(case, gate)));
        // A far slower peer on the same axis would hide the difference from the baseline.
        if !peers.is_empty() {
            charts.push(times(own().into_iter().chain(peers).collect()));
        }
        let charts = joined(charts);
        (!is_empty(&charts)).then(|| html! { div { h3 { (case_name(case)) } (charts) } })
    });
    beside(charts)
}

fn strip<'a>(name: &'a str, class: &'static str, timing: Option<&Timing>) -> Option<Strip<'a>> {
    let values = sorted(timing?.seconds_per_puzzle().into_iter().map(|seconds| 1e6 * seconds));
    (!values.is_empty()).then_some(Strip { name, class, values, estimate: None })
}

fn pair_chart(case: &Case, gate: &Gate) -> Option<Markup> {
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

fn chart(unit: &str, strips: &[Strip], band: Option<[f64; 2]>, show: fn(f64) -> String) -> Markup {
    let dots = strips.iter().flat_map(|strip| without_outliers(&strip.values));
    let estimates = strips.iter().flat_map(|strip| strip.estimate).flat_map(extent);
    let Some(axis) = Axis::covering(dots.chain(estimates).chain(band.into_iter().flatten()), PLOT) else {
        return Markup::default();
    };
    let bottom = STRIP_HEIGHT * strips.len() as f64;
    let caption =
        |x: f64, y: f64, text: &str| html! { text.tick x=(tenths(x)) y=(y) text-anchor="middle" { (text) } };
    let scale = if axis.is_logarithmic { ", logarithmic" } else { "" };
    html! {
        svg.plot.strips viewBox={ "0 0 " (WIDTH) " " (bottom + 32.0) } role="img" aria-label=(unit) {
            @if let Some([from, to]) = band.map(|band| band.map(|it| axis.place(it))) {
                rect.band x=(tenths(from)) width=(tenths(to - from)) height=(bottom) {}
            }
            @for tick in axis.ticks() {
                @let x = axis.place(tick);
                line x1=(tenths(x)) x2=(tenths(x)) y2=(bottom) {}
                (caption(x, bottom + 13.0, &show(tick)))
            }
            (caption(PLOT[0].midpoint(PLOT[1]), bottom + 27.0, &format!("{unit}{scale}")))
            @for (row, strip) in strips.iter().enumerate() {
                (draw(strip, &axis, STRIP_HEIGHT * (row as f64 + 0.5), show))
            }
        }
    }
}

fn draw(strip: &Strip, axis: &Axis, y: f64, show: fn(f64) -> String) -> Markup {
    let Strip { name, class, values, estimate } = strip;
    let dots = values.iter().step_by(values.len().div_ceil(MOST_DOTS)).enumerate().map(|(count, &value)| {
        // Steps of the golden ratio keep neighbours apart.
        let (x, y) = (axis.place(value), y + 16.0 * ((0.5 + 0.618 * count as f64).fract() - 0.5));
        let ring = (!axis.holds(value)).then_some("beyond");
        html! { circle class=[ring] cx=(tenths(x)) cy=(tenths(y)) r="3" { title { (show(value)) } } }
    });
    let median = values[values.len() / 2].midpoint(values[(values.len() - 1) / 2]);
    let x = axis.place(estimate.map_or(median, |it| it.value));
    html! {
        g class=(class) {
            text y=(y + 4.0) { (label(name, 16)) }
            (joined(dots))
            path.estimate d=(format!("M{x:.1} {}v24", y - 12.0)) {}
            @if let Some(it) = estimate {
                path.estimate d=(format!("M{:.1} {y}H{:.1}", axis.place(it.low), axis.place(it.high))) {}
            }
        }
    }
}
