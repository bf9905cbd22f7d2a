//! The share of puzzles solved as an ordering proceeds.

use maud::{Markup, html};

use super::markup::tenths;
use super::tables::{row, share, table};
use crate::schema::Report;
use crate::text::grouped;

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

/// The puzzles that are solved if the ordering ends at each technique.
fn solved_by_each(report: &Report) -> impl Iterator<Item = (&str, u64)> {
    // Full grids are solved before any technique.
    let at_first = report.solved().saturating_sub(report.hardest.values().sum());
    report.hardest.iter().scan(at_first, |solved, (technique, count)| {
        *solved += count;
        Some((technique.as_str(), *solved))
    })
}

/// Several orderings in one picture, by the number of techniques taken. Each dot names its technique.
pub(super) fn overlaid_curves(reports: &[(&str, &Report)]) -> Markup {
    const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];
    let (puzzles, longest) =
        (reports[0].1.puzzles(), reports.iter().map(|it| it.1.hardest.len()).max().unwrap_or(1));
    if reports.len() < 2 || puzzles == 0 {
        return Markup::default();
    }
    let x = |taken: usize| tenths(40.0 + 430.0 * taken as f64 / longest as f64);
    let y = |share: f64| 210.0 - 200.0 * share;
    let style = |place: usize| {
        format!("--accent:hsl({} 65% 50%);stroke-dasharray:{}", (215 + 137 * place) % 360, DASHES[place % 4])
    };
    html! {
        svg.curve viewBox={ "0 0 482 " (250 + 18 * reports.len()) } role="img" aria-label=(CURVE_NOTE) {
            @for tick in [0, 25, 50, 75, 100] {
                @let y = y(f64::from(tick) / 100.0);
                line x1="40" x2="470" y1=(y) y2=(y) {}
                text x="35" y=(y + 4.0) text-anchor="end" { (tick) "%" }
            }
            @for taken in (1..=longest).filter(|taken| taken % longest.div_ceil(12) == 0) {
                text x=(x(taken)) y="226" text-anchor="middle" { (taken) }
            }
            text x="470" y="242" text-anchor="end" { "techniques taken" }
            @for (place, (name, report)) in reports.iter().enumerate() {
                @let dots = || (1..).zip(solved_by_each(report)).map(|(taken, it)| (x(taken), tenths(y(it.1 as f64 / puzzles as f64)), it));
                g style=(style(place)) {
                    polyline points={ @for (x, y, _) in dots() { (x) "," (y) " " } } {}
                    @for (x, y, (technique, solved)) in dots() {
                        circle cx=(x) cy=(y) r="3" { title { (name) ", " (technique) ": " (share(solved, puzzles)) } }
                    }
                    polyline points={ "40," (254 + 18 * place) " 70," (254 + 18 * place) } {}
                    text x="78" y=(258 + 18 * place) { (name) }
                }
            }
        }
    }
}

/// Techniques run down the page, which leaves room for their names however many there are.
pub(super) fn solved_curve(report: &Report) -> Markup {
    let puzzles = report.puzzles();
    if puzzles == 0 {
        return Markup::default();
    }
    let stops = solved_by_each(report).enumerate().map(|(place, (technique, solved))| {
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
