//! The share of puzzles solved as an ordering proceeds.

use maud::{Markup, html};

use super::markup::tenths;
use super::tables::{row, share, table};
use crate::output::text::grouped;
use crate::schema::Report;

pub(super) const CURVE_NOTE: &str =
    "The share of all puzzles that the ordering solves if it ends at each technique.";

const LEFT: f64 = 135.0;
const WIDTH: f64 = 290.0;
const TOP: f64 = 32.0;
const STEP: f64 = 19.0;

/// Where the curve stands after a technique.
struct Stop<'a> {
    technique: &'a str,
    solved: u64,
    x: f64,
    y: f64,
}

/// Techniques run down the page, which leaves room for their names however many there are.
pub(super) fn solved_curve(report: &Report) -> Markup {
    let puzzles = report.puzzles();
    if puzzles == 0 {
        return Markup::default();
    }
    // Full grids are solved before any technique.
    let mut solved = report.solved().saturating_sub(report.hardest.values().sum());
    let stops = report.hardest.iter().enumerate().map(|(place, (technique, &count))| {
        solved += count;
        let (x, y) = (LEFT + WIDTH * solved as f64 / puzzles as f64, TOP + STEP * place as f64);
        Stop { technique, solved, x, y }
    });
    let stops: Vec<_> = stops.collect();
    let bottom = TOP + STEP * stops.len() as f64;
    let rows = stops.iter().map(|it| row(it.technique, [grouped(it.solved), share(it.solved, puzzles)]));
    html! {
        svg.curve viewBox={ "0 0 482 " (bottom) } role="img" aria-label=(CURVE_NOTE) {
            @for tick in [0, 25, 50, 75, 100] {
                @let x = LEFT + WIDTH * f64::from(tick) / 100.0;
                line x1=(x) x2=(x) y1="20" y2=(bottom - STEP / 2.0) {}
                text x=(x) y="13" text-anchor="middle" { (tick) "%" }
            }
            @for stop in &stops {
                text y=(stop.y + 4.0) { (stop.technique) }
                circle cx=(tenths(stop.x)) cy=(stop.y) r="3" {}
                text x="480" y=(stop.y + 4.0) text-anchor="end" { (share(stop.solved, puzzles)) }
            }
            polyline points={ @for stop in &stops { (tenths(stop.x)) "," (stop.y) " " } } {}
        }
        details { summary { "As a table" } (table(&["Up to", "Solved", "Share"], rows)) }
    }
}
