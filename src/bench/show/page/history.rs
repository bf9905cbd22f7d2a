//! The page of several saved benchmarks.

use super::axis::{Axis, extent, is_drawable, label};
use super::{bench_page, paragraph, table_html};
use crate::bench::show::history::{HISTORY_NOTE, Series, result_name, series, title};
use crate::bench::show::words::{number, with_interval};
use crate::bench::stored::Benchmark;
use crate::output::html::page::escape;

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
    let mut body = paragraph("muted", HISTORY_NOTE) + &paragraph("muted", LEGEND);
    for series in series(results) {
        let chart = chart(&series, &names).unwrap_or_default();
        let open = if names.len() <= FEW || chart.is_empty() { " open" } else { "" };
        body += &format!(
            "<section><h2>{}</h2>\n{chart}<details{open}><summary>Figures</summary>{}</details></section>\n",
            escape(&series.name()),
            table_html(&series.table())
        );
    }
    bench_page(&title(results), &body)
}

fn chart(series: &Series, names: &[&str]) -> Option<String> {
    let speeds = series.points.iter().filter_map(|point| point.speed()).filter(|it| is_drawable(it.value));
    let axis = Axis::covering(speeds.flat_map(extent), [BOTTOM, TOP])?;
    let step = (WIDTH - LEFT) / names.len() as f64;
    let across = |place: usize| LEFT + step * (place as f64 + 0.5);
    let line = |class: &str, [x1, y1, x2, y2]: [f64; 4]| {
        format!("<line class=\"{class}\" x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\"/>")
    };
    let unit = if axis.is_logarithmic { "puzzles/s, log" } else { "puzzles/s" };
    let tick_label = |y: f64, text: &str| {
        format!("<text class=\"tick\" x=\"{}\" y=\"{y:.1}\" text-anchor=\"end\">{text}</text>", LEFT - 6.0)
    };
    let mut svg = tick_label(12.0, unit);
    for tick in axis.ticks() {
        let y = axis.place(tick);
        svg += &(line("", [LEFT, y, WIDTH, y]) + &tick_label(y + 4.0, &number(tick)));
    }
    let mut previous = None;
    for point in &series.points {
        let (x, mut marks) = (across(point.place), String::new());
        if point.new_machine {
            previous = None;
            marks += &line("machine", [x - step / 2.0, 0.0, x - step / 2.0, BOTTOM]);
        }
        if point.new_signature || point.new_sweeps {
            marks += &format!("<path class=\"changed\" d=\"M{x:.1} 3l6 6-6 6-6-6z\"/>");
        }
        if let Some(speed) = point.speed().filter(|it| is_drawable(it.value)) {
            let y = axis.place(speed.value);
            svg.extend(previous.replace((x, y)).map(|(from_x, from_y)| line("join", [from_x, from_y, x, y])));
            marks += &line("interval", [x, axis.place(speed.low), x, axis.place(speed.high)]);
            marks += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"/>");
        }
        let hint = [vec![format!("{}: {}", point.name, with_interval(point.speed(), number))], point.notes()];
        svg += &format!("<g class=\"own\"><title>{}</title>{marks}</g>", escape(&hint.concat().join("; ")));
    }
    let (turn, anchor) = if names.len() <= FEW { (0, "middle") } else { (-55, "end") };
    for (place, name) in names.iter().enumerate().rev().step_by(names.len().div_ceil(MOST_LABELS)) {
        svg += &format!(
            "<text class=\"tick\" transform=\"translate({:.1} {}) rotate({turn})\" text-anchor=\"{anchor}\">{}</text>",
            across(place) + 2.0,
            BOTTOM + 14.0,
            label(name, LABEL_CHARACTERS)
        );
    }
    let longest = names.iter().map(|name| name.chars().count().min(LABEL_CHARACTERS)).max()?;
    let height = BOTTOM + 22.0 + if turn == 0 { 0.0 } else { 6.0 * longest as f64 };
    Some(format!(
        "<div class=\"scroll\"><svg class=\"plot history\" viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" \
         aria-label=\"Puzzles a second in each result\">{svg}</svg></div>\n"
    ))
}
