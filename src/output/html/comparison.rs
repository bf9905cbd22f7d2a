//! The page of a `compare` report.

use indexmap::IndexSet;
use maud::{Markup, Render, html};

use super::curve::{CURVE_NOTE, overlaid_curves, solved_curve};
use super::grids::{example, gallery};
use super::markup::{is_empty, joined};
use super::overview::{chart_page, hardest_counts};
use super::page::page;
use super::tables::{bars, beside, heat_map, largest, prose, row, section, share, table, track};
use crate::output::reports::conclusion::{conclusion, correlation};
use crate::output::reports::search::{CUT_SHORT, figures, goals};
use crate::schema::{AgainstRating, Comparison, Estimate, Misfit, Pair, PairRun, Report};
use crate::text::{counted, grouped};

const TITLE: &str = "Orderings compared";
const UNKNOWN: &str = "–";

pub(crate) fn comparison_page(comparison: &Comparison) -> String {
    let Some(first) = comparison.orderings.first() else { return page(TITLE, &[], Markup::default()) };
    let each = |chart: &dyn Fn(&Report) -> Markup| {
        let charts = comparison.orderings.iter().map(|it| (&it.name, chart(&it.report)));
        let charts = charts.filter(|(_, chart)| !is_empty(chart));
        beside(charts.map(|(name, chart)| html! { div { h3 { (name) } (chart) } }))
    };
    let longest =
        comparison.orderings.iter().map(|it| largest(&hardest_counts(&it.report))).max().unwrap_or(0);
    let hardest =
        |report: &Report| bars(["Hardest", "Puzzles"], &hardest_counts(report), longest, report.puzzles());
    let pairs = comparison.pairs.iter().zip(&comparison.run.pairs);
    let names = Vec::from_iter(comparison.orderings.iter().map(|it| it.name.clone()));
    let reports = Vec::from_iter(comparison.orderings.iter().map(|it| (it.name.as_str(), &it.report)));
    let sections = [
        section(
            "Conclusion",
            "",
            html! { @for sentence in conclusion(comparison, &names) { p { (sentence) } } },
        ),
        section(
            "Side by side",
            "Times are for one thread, without reading and writing. Brackets and lines give 95% intervals; \
             a dash means too few puzzles to tell.",
            side_by_side(comparison),
        ),
        section(
            "Without each technique or family",
            "Essential: solved puzzles that are lost without it. Covered: those that use it but are solved anyway. \
             A time above 1× means that the technique saves time.",
            ablation(comparison),
        ),
        section(
            "Search",
            "Each result is measured on puzzles that the search did not see.",
            search(comparison),
        ),
        against_rating(comparison),
        section(
            "Solved as each ordering proceeds",
            CURVE_NOTE,
            joined([overlaid_curves(&reports), each(&solved_curve)]),
        ),
        section(
            "Hardest technique",
            "Puzzles by the last technique of the ordering that they use.",
            each(&hardest),
        ),
        joined(pairs.map(|(pair, run)| pair_section(comparison, pair, run))),
    ];
    chart_page(TITLE, &first.report, &comparison.run.common, sections)
}

fn search(comparison: &Comparison) -> Markup {
    let Some(search) = &comparison.run.search else { return Markup::default() };
    html! {
        @for (goal, found) in goals(search) {
            h3 { (goal) }
            p { (figures(found, search)) }
            p {
                code {
                    "--order "
                    @for (place, technique) in found.ordering.iter().enumerate() {
                        @if place > 0 { "," wbr; }
                        (technique)
                    }
                }
            }
        }
        @if search.smallest_cut_short { p { (CUT_SHORT) } }
    }
}

fn against_rating(comparison: &Comparison) -> Markup {
    let Some(AgainstRating { field, orderings }) = &comparison.against_rating else {
        return Markup::default();
    };
    let shown = |it: &Misfit| {
        example(&it.puzzle, &format!("{}; {field} {}", it.hardest, it.rating), &it.file, it.line)
    };
    let body = html! {
        @for it in orderings {
            h3 { (it.name) ": " (correlation(it.correlation)) ", on " (counted(it.puzzles, "puzzle")) }
            (gallery(it.misfits.iter().map(shown)))
        }
    };
    let note = "Rank correlation with the place of the hardest technique, and the puzzles on which they differ most.";
    section(&format!("Against {field}"), note, body)
}

fn interval(estimate: Option<Estimate>, unit: &str) -> String {
    estimate.map_or(UNKNOWN.into(), |Estimate { value, low, high }| {
        format!("{value:.2}{unit} ({low:.2} to {high:.2})")
    })
}

fn ratio(estimate: Option<Estimate>) -> String {
    let is_noise = estimate.is_some_and(|it| it.spans(1.0));
    interval(estimate, "×") + if is_noise { ", no clear difference" } else { "" }
}

fn side_by_side(comparison: &Comparison) -> Markup {
    let times = || comparison.run.orderings.iter().map(|it| it.microseconds_per_puzzle);
    let slowest = times().flatten().map(|time| time.high).fold(f64::MIN_POSITIVE, f64::max);
    let plot = |time: Estimate| {
        let [low, value, high] = [time.low, time.value, time.high].map(|it| it.max(0.0) / slowest);
        track(&[("bar", 0.0, value), ("whisker", low, high), ("median", value, value)])
    };
    let rows = comparison.orderings.iter().zip(times()).map(|(it, time)| {
        let (solved, puzzles) = (it.report.solved(), it.report.puzzles());
        let sweeps = it.sweeps_per_puzzle.map_or(UNKNOWN.into(), |mean| format!("{mean:.2}"));
        let plot = time.map(plot).unwrap_or_default();
        let figures = [grouped(solved), share(solved, puzzles), sweeps, interval(time, " µs")];
        row(&it.name, figures.iter().map(Render::render).chain([plot]))
    });
    table(&["Ordering", "Solved", "Share", "Sweeps a puzzle", "Time a puzzle", ""], rows)
}

fn ablation(comparison: &Comparison) -> Markup {
    let rows = comparison.ablation.iter().flatten().zip(comparison.run.ablation.iter().flatten());
    let rows = rows.map(|(it, run)| {
        let covers = it.covered_by.iter().map(|(name, &count)| format!("{name} {}", grouped(count)));
        let counts = [it.used, it.essential, it.covered].map(grouped);
        let covers = prose(&covers.collect::<Vec<_>>().join(", "));
        row(&it.technique, counts.iter().map(Render::render).chain([covers, ratio(run.time_ratio).render()]))
    });
    table(&["Technique", "Used", "Essential", "Covered", "Covered by", "Time without it"], rows)
}

fn pair_section(comparison: &Comparison, pair: &Pair, run: &PairRun) -> Markup {
    let Pair { a, b, .. } = pair;
    let mut note = format!(
        "Both solve {}, only {a} {}, only {b} {}, neither {}.",
        counted(pair.both, "puzzle"),
        grouped(pair.only_a),
        grouped(pair.only_b),
        grouped(pair.neither)
    );
    if run.time_ratio.is_some() {
        note += &format!(" Time of {b} over {a}: {}.", ratio(run.time_ratio));
    }
    note += &format!(
        " Rows give the hardest technique under {a}, columns under {b}. Shades compare within a row."
    );
    let occurring: IndexSet<_> = pair.hardest.values().flat_map(|counts| counts.keys()).collect();
    let in_order = comparison.orderings.iter().filter(|it| it.name == *b).flat_map(|it| &it.report.ordering);
    let columns: IndexSet<_> = in_order
        .filter(|name| occurring.contains(name))
        .chain(occurring.iter().copied())
        .map(String::as_str)
        .collect();
    let matrix = heat_map("Hardest", &Vec::from_iter(columns), &pair.hardest);
    let examples = run
        .examples
        .iter()
        .map(|it| example(&it.puzzle, &format!("{a}: {}; {b}: {}", it.a, it.b), &it.file, it.line));
    section(&format!("{a} against {b}"), &note, joined([matrix, gallery(examples)]))
}
