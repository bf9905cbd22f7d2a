//! The report of `compare`.

use super::hardest::{HARDEST_NOTE, PROGRESS_NOTE, progress, solved_by_each};
use super::{ablation, conclusion, estimates, moves, pair, run, search};
use crate::output::document::{
    Axis, Curve, Document, Gallery, Mark, Plot, Point, Row, Section, Sentence, Table, TableCell,
};
use crate::schema::{AgainstRating, Comparison, Counts, Estimate, Misfit, Report};
use crate::text::{percent, printable, rounded};

/// A longer name would not fit above a column, so the ordering goes by its number.
const LONGEST_NAME: usize = 17;

pub(super) fn document(comparison: &Comparison) -> Document {
    let first = &comparison.orderings[0].report;
    let run = &comparison.run;
    let labels = labels(comparison);
    let counts = |title: &str, note: &str, total: u64, of: fn(&Report) -> Option<&Counts>| {
        Section::new(title)
            .with_detail(Sentence::note(note))
            .with(side_by_side(comparison, &labels, total, of))
    };
    let puzzles = first.puzzles();
    let mut sections = vec![
        opening(comparison, &labels),
        work(comparison, &labels),
        counts("Status", "", first.records, |it| Some(&it.status)),
        counts("Hardest technique", HARDEST_NOTE, puzzles, |it| Some(&it.hardest)),
        counts("Techniques used", "Solved and stuck puzzles in which each fired.", puzzles, |it| {
            Some(&it.used)
        }),
        counts("Essential techniques", "Solved puzzles that get stuck without each.", puzzles, |it| {
            it.essential.as_ref()
        }),
    ];
    sections.extend(pair::sections(comparison, &labels));
    if let (Some(losses), Some(runs)) = (&comparison.ablation, &run.ablation) {
        sections.extend(ablation::sections(losses, runs));
    }
    sections.extend(comparison.moves.iter().flat_map(|it| moves::sections(it, &labels)));
    if let Some(found) = &run.search {
        sections.push(search::section(found, &first.ordering));
    }
    if let Some(against) = &comparison.against_rating {
        sections.push(rating(against, &labels));
    }
    sections.push(curves(comparison, &labels));
    sections.extend(run::unread_lines(first, &run.common));
    Document {
        title: "Orderings compared".into(),
        subject: run::subject(first, &run.common),
        findings: vec![conclusion::section(comparison, &labels)],
        sections,
    }
}

/// What the report calls each ordering.
fn labels(comparison: &Comparison) -> Vec<String> {
    let mut labels = Vec::new();
    for (number, it) in (1..).zip(&comparison.orderings) {
        let fits = printable(&it.name).chars().count() <= LONGEST_NAME;
        labels.push(if fits { it.name.clone() } else { format!("ordering {number}") });
    }
    labels
}

fn opening(comparison: &Comparison, labels: &[String]) -> Section {
    let orderings = || labels.iter().zip(&comparison.orderings);
    let lists = orderings().map(|(label, it)| Sentence::labelled(label, &it.report.ordering.join(", ")));
    let mut section =
        run::opening_with(&comparison.orderings[0].report, &comparison.run.common, None, lists.collect());
    for (label, it) in orderings().filter(|(label, it)| **label != it.name) {
        section.add_detail(Sentence::labelled(&format!("Name of {label}"), &it.name));
    }
    section
}

fn work(comparison: &Comparison, labels: &[String]) -> Section {
    let mut table = Table::new("ordering", &["solved", "sweeps", "µs"]);
    let mut slowest = 0.0;
    for ((label, it), run) in labels.iter().zip(&comparison.orderings).zip(&comparison.run.orderings) {
        let cells = vec![
            TableCell::part(it.report.solved(), it.report.puzzles()),
            estimates::sweeps(it.sweeps_per_puzzle),
            TableCell::estimate(run.microseconds_per_puzzle, rounded),
        ];
        let mut row = Row::new(label, cells);
        if let Some(time) = run.microseconds_per_puzzle {
            slowest = time.high.max(slowest);
            row.marks.push(Mark::EstimatedBar(time));
        }
        table.add(row);
    }
    Section::new("Work for a puzzle").with(table.on(Axis::up_to(slowest))).with(Sentence::note(
        "Times and their bars are for one thread, without reading and writing, with 95% intervals. \
             A dash means too few puzzles to tell.",
    ))
}

/// A column for each ordering, and a row for each name that occurs under any of them.
fn side_by_side(
    comparison: &Comparison,
    labels: &[String],
    total: u64,
    of: fn(&Report) -> Option<&Counts>,
) -> Table {
    let all = Vec::from_iter(comparison.orderings.iter().filter_map(|it| of(&it.report)));
    let mut largest = Counts::new();
    for (name, &count) in all.iter().copied().flatten() {
        let so_far = largest.entry(name.clone()).or_default();
        *so_far = count.max(*so_far);
    }
    let mut table = Table::new("", &Vec::from_iter(labels.iter().map(String::as_str)));
    for (name, _) in largest.iter().filter(|&(_, &count)| count > 0) {
        let mut row = Row::new(name, Vec::new());
        for counts in &all {
            let count = counts.get(name).copied();
            row.cells.push(count.map_or_else(TableCell::unknown, |count| TableCell::part(count, total)));
            row.marks.push(Mark::Bar(count.unwrap_or(0) as f64));
        }
        table.add(row);
    }
    table.on(Axis::up_to(largest.values().copied().max().unwrap_or(0) as f64))
}

fn curves(comparison: &Comparison, labels: &[String]) -> Section {
    let mut section = Section::new("Solved as each ordering proceeds").with(Sentence::note(PROGRESS_NOTE));
    let reports = || labels.iter().zip(comparison.orderings.iter().map(|it| &it.report));
    if labels.len() > 1 && comparison.orderings[0].report.puzzles() > 0 {
        let longest = reports().map(|(_, report)| report.hardest.len()).max().unwrap_or(0);
        section.add_detail(Plot {
            caption: "Share solved, by the number of techniques taken.".into(),
            across: "techniques taken".into(),
            places: (1..=longest).map(|taken| taken.to_string()).collect(),
            axis: Axis::of_shares(),
            curves: reports().map(|(label, report)| curve(label, report)).collect(),
        });
    }
    for (label, report) in reports() {
        section.add_detail(progress(report).named(label));
    }
    section
}

fn curve(label: &str, report: &Report) -> Curve {
    let mut points = Vec::new();
    for (place, (technique, solved)) in solved_by_each(report).into_iter().enumerate() {
        let share = solved as f64 / report.puzzles() as f64;
        points.push(Point {
            place,
            value: Some(Estimate { value: share, low: share, high: share }),
            tooltip: format!("{label}, {technique}: {}%", percent(solved, report.puzzles())),
            ..Point::default()
        });
    }
    Curve { name: label.into(), points }
}

fn rating(AgainstRating { field, orderings }: &AgainstRating, labels: &[String]) -> Section {
    let mut table = Table::new("ordering", &["correlation", "with cost", "puzzles"]);
    for (label, it) in labels.iter().zip(orderings) {
        table.add(Row::new(
            label,
            vec![
                estimates::correlation(it.correlation),
                estimates::correlation(it.cost_correlation),
                TableCell::count(it.puzzles),
            ],
        ));
    }
    let has_cost = orderings.iter().any(|it| it.cost_correlation.is_some());
    let cost = if has_cost { ", and with the cost" } else { "" };
    if !has_cost {
        table = table.without_column(1);
    }
    let mut section = Section::new(&format!("Against {field}"))
        .with(Sentence::note(&format!(
            "Rank correlation of {field} with the hardest technique's place in the ordering{cost}."
        )))
        .with(table);
    if orderings.iter().all(|it| it.puzzles == 0) {
        section.add(Sentence::new(&format!("No solved or stuck puzzle has a number as its {field}.")));
    }
    let example = |it: &Misfit| {
        let verb = if it.rank_gap > 0.0 { "is only" } else { "is" };
        run::example(
            &it.file,
            it.line,
            &it.puzzle,
            &format!("{}, but {field} {verb} {}", it.hardest, it.rating),
        )
    };
    for (label, it) in labels.iter().zip(orderings) {
        let name = format!("Where {label} differs most from {field}");
        section.add(Gallery { name, puzzles: it.misfits.iter().map(example).collect() });
    }
    section
}
