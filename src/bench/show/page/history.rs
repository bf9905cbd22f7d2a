//! The page of several saved benchmarks.

use maud::{Markup, html};

use super::axis::{Axis, extent, is_drawable, label};
use super::{bench_page, table_html};
use crate::bench::show::history::{HISTORY_NOTE, Series, SeriesEntry, result_name, series, title};
use crate::bench::show::words::{number, with_interval};
use crate::bench::stored::Benchmark;
use crate::output::html::markup::{joined, tenths};
use crate::schema::Estimate;

const LEGEND: &str = "Higher is faster. A dashed line marks another CPU, system, back end or number of threads, \
    and a diamond a changed signature or count of sweeps.";
const WIDTH: f64 = 1040.0;
const LEFT: f64 = 90.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 190.0;
const MOST_LABELS: usize = 60;
const LABEL_CHARACTERS: usize = 20;
/// Up to so many results have level labels and an open table.
const FEW: usize = 6;

pub(crate) fn history_page(results: &[(String, Benchmark)]) -> String {
    let names: Vec<_> = results.iter().map(result_name).collect();
    let body = html! {
        p.muted { (HISTORY_NOTE) }
        p.muted { (LEGEND) }
        @for series in series(results) {
            @let chart = chart(&series, &names);
            @let is_open = names.len() <= FEW || chart.is_none();
            section {
                h2 { (series.name()) }
                (chart.unwrap_or_default())
                details open[is_open] { summary { "Figures" } (table_html(&series.table())) }
            }
        }
    };
    bench_page(&title(results), body)
}

fn chart(series: &Series, names: &[&str]) -> Option<Markup> {
    let axis =
        Axis::covering(series.entries.iter().filter_map(drawable_speed).flat_map(extent), [BOTTOM, TOP])?;
    let step = (WIDTH - LEFT) / names.len() as f64;
    let (turn, anchor) = if names.len() <= FEW { (0, "middle") } else { (-55, "end") };
    let longest = names.iter().map(|name| name.chars().count().min(LABEL_CHARACTERS)).max()?;
    let height = BOTTOM + 22.0 + if turn == 0 { 0.0 } else { 6.0 * longest as f64 };
    let labelled = names.iter().enumerate().rev().step_by(names.len().div_ceil(MOST_LABELS));
    Some(html! {
        div.scroll {
            svg.plot.history viewBox={ "0 0 " (WIDTH) " " (height) } role="img"
                aria-label="Puzzles a second in each result"
            {
                (scale(&axis))
                (speeds(series, &axis, step))
                @for (place, name) in labelled {
                    @let (x, y) = (across(place, step) + 2.0, BOTTOM + 14.0);
                    text.tick transform=(format!("translate({x:.1} {y}) rotate({turn})")) text-anchor=(anchor) {
                        (label(name, LABEL_CHARACTERS))
                    }
                }
            }
        }
    })
}

fn scale(axis: &Axis) -> Markup {
    let caption =
        |y: f64, text: &str| html! { text.tick x=(LEFT - 6.0) y=(tenths(y)) text-anchor="end" { (text) } };
    html! {
        (caption(12.0, if axis.is_logarithmic { "puzzles/s, log" } else { "puzzles/s" }))
        @for tick in axis.ticks() {
            @let y = axis.place(tick);
            (line(None, [LEFT, y, WIDTH, y]))
            (caption(y + 4.0, &number(tick)))
        }
    }
}

/// Each result's marks, joined to the one before on the same machine.
fn speeds(series: &Series, axis: &Axis, step: f64) -> Markup {
    let mut previous = None;
    joined(series.entries.iter().map(|entry| {
        let (x, speed) = (across(entry.place, step), drawable_speed(entry));
        previous = previous.filter(|_| !entry.new_machine);
        let join = speed.and_then(|speed| {
            let y = axis.place(speed.value);
            previous.replace((x, y)).map(|(from_x, from_y)| line(Some("join"), [from_x, from_y, x, y]))
        });
        html! {
            (join.unwrap_or_default())
            g.own {
                title {
                    (entry.name) ": " (with_interval(entry.speed(), number))
                    @for note in entry.notes() { "; " (note) }
                }
                @if entry.new_machine {
                    (line(Some("machine"), [x - step / 2.0, 0.0, x - step / 2.0, BOTTOM]))
                }
                @if entry.new_signature || entry.new_sweeps {
                    path.changed d=(format!("M{x:.1} 3l6 6-6 6-6-6z")) {}
                }
                @if let Some(speed) = speed {
                    (line(Some("interval"), [x, axis.place(speed.low), x, axis.place(speed.high)]))
                    circle cx=(tenths(x)) cy=(tenths(axis.place(speed.value))) r="3.5" {}
                }
            }
        }
    }))
}

fn drawable_speed(entry: &SeriesEntry) -> Option<Estimate> {
    entry.speed().filter(|it| is_drawable(it.value))
}

/// The middle of a result's column, where each is `step` wide.
fn across(place: usize, step: f64) -> f64 {
    LEFT + step * (place as f64 + 0.5)
}

fn line(class: Option<&str>, ends: [f64; 4]) -> Markup {
    let [x1, y1, x2, y2] = ends.map(tenths);
    html! { line class=[class] x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
}
