//! The share of puzzles solved as an ordering proceeds.

use super::page::escape;
use super::tables::{row, share, table};
use crate::output::text::grouped;
use crate::schema::Report;

pub(super) const CURVE_NOTE: &str =
    "The share of all puzzles that the ordering solves if it ends at each technique.";

const LEFT: f64 = 135.0;
const WIDTH: f64 = 290.0;
const TOP: f64 = 32.0;
const STEP: f64 = 19.0;

/// Techniques run down the page, which leaves room for their names however many there are.
pub(super) fn solved_curve(report: &Report) -> String {
    let puzzles = report.puzzles();
    if puzzles == 0 {
        return String::new();
    }
    // Full grids are solved before any technique.
    let mut solved = report.solved().saturating_sub(report.hardest.values().sum());
    let bottom = TOP + STEP * report.hardest.len() as f64;
    let (mut marks, mut points, mut rows) = (String::new(), String::new(), Vec::new());
    for tick in [0, 25, 50, 75, 100] {
        let x = LEFT + WIDTH * f64::from(tick) / 100.0;
        marks += &format!(
            "<line x1=\"{x}\" x2=\"{x}\" y1=\"20\" y2=\"{}\"/><text x=\"{x}\" y=\"13\" text-anchor=\"middle\">{tick}%</text>",
            bottom - STEP / 2.0
        );
    }
    for (place, (name, &count)) in report.hardest.iter().enumerate() {
        solved += count;
        let (x, y) = (LEFT + WIDTH * solved as f64 / puzzles as f64, TOP + STEP * place as f64);
        let (text_y, so_far) = (y + 4.0, share(solved, puzzles));
        points += &format!("{x:.1},{y} ");
        marks += &format!(
            "<text y=\"{text_y}\">{}</text><circle cx=\"{x:.1}\" cy=\"{y}\" r=\"3\"/>\
             <text x=\"480\" y=\"{text_y}\" text-anchor=\"end\">{so_far}</text>\n",
            escape(name)
        );
        rows.push(row(name, [grouped(solved), so_far]));
    }
    format!(
        "<svg class=\"curve\" viewBox=\"0 0 482 {bottom}\" role=\"img\" aria-label=\"{CURVE_NOTE}\">\
         {marks}<polyline points=\"{points}\"/></svg>\n<details><summary>As a table</summary>{}</details>",
        table(&["Up to", "Solved", "Share"], rows)
    )
}
