//! The page of a `score` report.

use maud::{Render, html};

use super::markup::joined;
use super::overview::chart_page;
use super::tables::{bars, largest, row, section, share, table, track};
use crate::output::reports::score::{headline, interval, left_out, rows};
use crate::schema::{Accuracy, Report, ScoreTotals};
use crate::text::grouped;

pub(super) fn score_page(report: &Report, totals: &ScoreTotals) -> String {
    let line = |(label, sum): (String, Accuracy)| {
        let marks = sum.accuracy.map(|it| track(&[("bar", 0.0, it.value), ("whisker", it.low, it.high)]));
        let figures = [
            grouped(sum.answers),
            share(sum.blanks_right, sum.blanks),
            share(sum.correct, sum.answers),
            interval(&sum),
        ];
        row(&label, figures.iter().map(Render::render).chain(marks))
    };
    let by_field = totals.by.iter().filter_map(|(name, groups)| {
        let headings = ["", "Answers", "Blanks right", "Correct", "95% interval", ""];
        let table = table(&headings, rows(name, groups.as_ref()?, "–").into_iter().map(line));
        Some(section(
            &format!("By {name}"),
            "A bar is the share of correct answers, from 0 to 100%, and its line the interval.",
            table,
        ))
    });
    let needs = &totals.first_wrong;
    let sections = [
        html! { p { (headline(totals)) } },
        joined(by_field),
        html! { @if let Some(note) = left_out(totals) { p.muted { (note) } } },
        section(
            "What the first wrong cell needs",
            "Wrong grids by their first wrong cell in solving order. “given” is a changed clue, and “stuck” a cell that the ordering does not reach.",
            bars(["Technique", "Answers"], needs, largest(needs), needs.values().sum()),
        ),
    ];
    chart_page("Scores", report, &report.run, sections)
}
