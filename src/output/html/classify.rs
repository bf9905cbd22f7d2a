//! The page of a `classify` report.

use maud::Markup;

use super::curve::{CURVE_NOTE, solved_curve};
use super::grids::{example, gallery};
use super::markup::joined;
use super::overview::{chart_page, hardest_counts};
use super::ratings::rating_section;
use super::score::score_page;
use super::tables::{bars, beside, heat_map, largest, section};
use crate::output::reports::field_charts::{FieldChart, field_charts};
use crate::schema::{Counts, Histogram, Report};

const CLUE_COLUMNS: u64 = 20;

pub(crate) fn report_page(report: &Report) -> String {
    if let Some(totals) = &report.score {
        return score_page(report, totals);
    }
    let puzzles = report.puzzles();
    let chart = |heading: &str, counts: &Counts| bars([heading, "Puzzles"], counts, largest(counts), puzzles);
    let status = bars(["Status", "Records"], &report.status, largest(&report.status), report.records);
    let examples = report.run.examples.iter().map(|it| example(&it.puzzle, &it.hardest, &it.file, it.line));
    let essential = report.essential.as_ref().map(|counts| chart("Technique", counts)).unwrap_or_default();
    let field_section = |FieldChart { name, description, rows }| {
        section(&format!("Field “{name}”"), description, chart(name, &rows.into_iter().collect()))
    };
    let sections = [
        beside([
            section("Status", "A stuck puzzle is one that the ordering does not finish.", status),
            section("Grade", "Solved puzzles by the highest grade they use.", chart("Grade", &report.grade)),
        ]),
        beside([
            section(
                "Hardest technique",
                "Puzzles by the last technique of the ordering that they use.",
                chart("Hardest", &hardest_counts(report)),
            ),
            section("Solved as the ordering proceeds", CURVE_NOTE, solved_curve(report)),
        ]),
        section(
            "Clues by hardest technique",
            "Solved puzzles by their number of clues. Shades compare within a row.",
            clue_map(report),
        ),
        joined(field_charts(report, "–").map(field_section)),
        joined(report.run.ratings.iter().map(rating_section)),
        beside([
            section(
                "Techniques used",
                "Solved and stuck puzzles in which each fired.",
                chart("Technique", &report.used),
            ),
            section("Essential techniques", "Solved puzzles that get stuck without each.", essential),
        ]),
        section("Examples", "The first puzzle for each hardest technique.", gallery(examples)),
    ];
    chart_page("Techniques needed", report, &report.run, sections)
}

fn clue_map(report: &Report) -> Markup {
    let histograms = &report.histograms.clues_by_hardest;
    let clues = || histograms.values().flat_map(|Histogram(counts)| counts.keys().copied());
    let (Some(least), Some(most)) = (clues().min(), clues().max()) else { return Markup::default() };
    let width = (most - least) / CLUE_COLUMNS + 1;
    let ranges = (least..=most).step_by(width as usize).map(|first| {
        let last = (first + width - 1).min(most);
        (if first == last { first.to_string() } else { format!("{first}–{last}") }, first..=last)
    });
    let ranges: Vec<_> = ranges.collect();
    let binned = |Histogram(counts): &Histogram| -> Counts {
        let sum = |range| counts.range(range).map(|(_, count)| count).sum();
        ranges.iter().map(|(label, range)| (label.clone(), sum(range.clone()))).collect()
    };
    let rows = histograms.iter().map(|(name, histogram)| (name.clone(), binned(histogram))).collect();
    heat_map("Hardest ↓ Clues →", &Vec::from_iter(ranges.iter().map(|(label, _)| label.as_str())), &rows)
}
