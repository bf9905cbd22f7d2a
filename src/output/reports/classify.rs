//! The report of `classify` and `merge`.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::hardest::{HARDEST_NOTE, PROGRESS_NOTE, matrix, progress};
use super::{groups, ranges, ratings, run, together};
use crate::output::document::{
    Axis, Document, Gallery, Mark, Row, Section, Sentence, Shown, Table, TableCell,
};
use crate::schema::{Counts, Field, Histogram, Percentiles, Report};
use crate::solver::Status;

const HISTOGRAM_ROWS: u64 = 16;
const CLUE_COLUMNS: u64 = 20;
const TOP_SETS: usize = 5;

pub(super) fn document(report: &Report) -> Document {
    let puzzles = report.puzzles();
    let histograms = &report.histograms;
    let bars = |corner: &str, counts: &[(String, u64)]| Table::bars(corner, "puzzles", counts, puzzles);
    let status = Table::bars("status", "records", &ranges::occurring(&report.status), report.records);
    let essential = report.essential.as_ref().map(ranges::occurring).unwrap_or_default();
    let open_cells = ranges::of_histogram(&histograms.open_when_stuck, HISTOGRAM_ROWS / 2);

    let mut sections = vec![
        run::opening(report),
        chart(
            "Status",
            "A stuck puzzle is one that the ordering does not finish. Only these shares count malformed lines.",
            status,
        ),
        chart(
            "Grade",
            "Solved puzzles by the highest grade they use.",
            bars("grade", &ranges::occurring(&report.grade)),
        ),
        chart(
            "Level",
            "Puzzles by the scale's first level whose tests they pass.",
            bars("level", &levels(report)),
        ),
        chart("Hardest technique", HARDEST_NOTE, hardest(report)),
        Section::new("Solved as the ordering proceeds")
            .with(Sentence::note(PROGRESS_NOTE))
            .with_detail(progress(report)),
        chart(
            "Techniques used",
            "Solved and stuck puzzles in which each fired.",
            bars("technique", &ranges::occurring(&report.used)),
        ),
        chart(
            "Essential techniques",
            "Solved puzzles that get stuck without each.",
            bars("technique", &essential),
        ),
        Section::new("Commonest sets of techniques that solve a puzzle").with(top_sets(report)),
        together::section(report),
        offers(report),
        Section::new("Clues").with(bars("clues", &ranges::of_histogram(&histograms.clues, HISTOGRAM_ROWS))),
        Section::new("Open cells when stuck").with(bars("open cells", &open_cells)),
    ];
    for (name, counts) in
        histograms.fields.iter().filter(|(name, _)| !matches!(name.as_str(), "level" | "offered" | "taken"))
    {
        // A report of a later release may hold a field that this one does not know.
        let field = name.parse::<Field>().ok();
        let limit =
            field.as_ref().and_then(|field| report.options.others.get(&field.limit_option())?.as_u64());
        let description = Sentence::note(field.map_or("", |it| it.description()));
        let table = bars(name, &ranges::of_field(counts, limit));
        sections.push(Section::new(&format!("Field {name}")).with(description).with(table));
    }
    sections.extend([percentiles(report), clues_by_hardest(report)]);
    sections.extend(report.run.ratings.iter().map(ratings::section));
    sections.push(examples(report));
    sections.extend(run::unread_lines(report, &report.run));
    // The groups were asked for, so they stand where a reader looks first: on top of a page, and at the end of a terminal.
    let [differences, groups] = groups::sections(report);
    let (in_brief, in_full): (Vec<_>, Vec<_>) =
        groups.iter().map(|it| it.in_brief_and_in_full().into()).unzip();
    sections.splice(1..1, in_full);
    sections.extend(in_brief);
    Document {
        title: "Techniques needed".into(),
        subject: run::subject(report, &report.run),
        findings: differences,
        sections,
    }
}

fn chart(title: &str, note: &str, table: Table) -> Section {
    Section::new(title).with_detail(Sentence::note(note)).with(table)
}

/// Every level of the scale, and a last row for the puzzles that have none.
fn levels(report: &Report) -> Vec<(String, u64)> {
    let Some(counts) = report.counts("level") else { return Vec::new() };
    let mut rows =
        Counts::from_iter(report.scale.iter().flat_map(|it| &it.level).map(|it| (it.name.clone(), 0)));
    rows.extend(counts);
    let without =
        report.puzzles().saturating_sub(rows.values().fold(0, |sum, &count| sum.saturating_add(count)));
    rows.into_iter().chain((without > 0).then(|| ("(no level)".into(), without))).collect()
}

fn hardest(report: &Report) -> Table {
    let stuck = Status::Stuck.name();
    let mut counts = report.hardest.clone();
    counts.insert(stuck.into(), report.with_status(stuck));
    let mut table = Table::bars("hardest", "puzzles", &ranges::occurring(&counts), report.puzzles());
    if let Some(row) = table.rows.last_mut().filter(|row| row.label == stuck) {
        row.shown = Shown::InFull;
    }
    table
}

fn top_sets(report: &Report) -> Table {
    // There may be hundreds of thousands of sets, so only the few that can be among the top are collected.
    let mut counts = Vec::from_iter(report.sets.iter().map(|set| set.solved));
    counts.sort_unstable();
    let least = counts.iter().rev().nth(TOP_SETS).map_or(1, |&count| count.max(1));
    let mut sets = Vec::from_iter(report.sets.iter().filter(|set| set.solved >= least));
    sets.sort_by_key(|set| Reverse(set.solved));
    let rows = Vec::from_iter(sets.iter().take(TOP_SETS).map(|set| {
        let names = if set.used.is_empty() { "none: the grid was full".into() } else { set.used.join(", ") };
        (names, set.solved)
    }));
    Table { axis: None, ..Table::bars("techniques", "puzzles", &rows, report.puzzles()) }
}

fn offers(report: &Report) -> Section {
    let [offered, taken] = ["offered", "taken"].map(|field| report.counts(field).map(Counts::from_iter));
    let mut table = Table::new("technique", &["on offer", "taken", "share taken"]);
    for technique in &report.ordering {
        let counts =
            [&offered, &taken].map(|counts| Some(counts.as_ref()?.get(technique).copied().unwrap_or(0)));
        let mut row = Row::new(
            technique,
            counts.map(|count| count.map_or_else(TableCell::unknown, TableCell::count)).into(),
        );
        row.cells.push(TableCell::unknown());
        if let [Some(offered @ 1..), Some(taken)] = counts {
            row.cells[2] = TableCell::share(taken, offered);
            row.marks.push(Mark::Bar(taken as f64 / offered as f64));
        }
        if counts.iter().flatten().any(|&count| count > 0) {
            table.add(row);
        }
    }
    table.axis = offered.and(taken).map(|_| Axis::of_shares());
    Section::new("On offer and taken")
        .with_detail(Sentence::note(
            "The moves at which each technique applied, and those at which it was the earliest that did.",
        ))
        .with(table.without_empty_columns())
}

fn percentiles(report: &Report) -> Section {
    let mut table = Table::new("", &["min", "p50", "p90", "p99", "max"]);
    let rows: [(&str, &Option<Percentiles>); 2] = [
        ("candidates when stuck", &report.percentiles.candidates_when_stuck),
        ("sweeps per puzzle", &report.percentiles.sweeps_per_puzzle),
    ];
    for (label, percentiles) in rows {
        if let Some(it) = percentiles {
            table.add(Row::new(label, [it.min, it.p50, it.p90, it.p99, it.max].map(TableCell::count).into()));
        }
    }
    Section::new("Percentiles").with(table)
}

fn clues_by_hardest(report: &Report) -> Section {
    let histograms = &report.histograms.clues_by_hardest;
    let clues = || histograms.values().flat_map(|Histogram(counts)| counts.keys().copied());
    let Some(least) = clues().min() else { return Section::default() };
    let most = clues().max().unwrap_or(least);
    let mut rows = IndexMap::new();
    for (technique, histogram) in histograms {
        rows.insert(
            technique.clone(),
            Counts::from_iter(ranges::between(histogram, least, most, CLUE_COLUMNS)),
        );
    }
    let columns = Vec::from_iter(rows[0].keys().map(String::as_str));
    Section::new("Clues by hardest technique")
        .with(Sentence::note("Solved puzzles, with a column for each number of clues."))
        .with_detail(matrix("hardest", &columns, &rows))
}

fn examples(report: &Report) -> Section {
    let puzzles =
        report.run.examples.iter().map(|it| run::example(&it.file, it.line, &it.puzzle, &it.hardest));
    Section::new("Examples")
        .with(Sentence::note("The first puzzle for each hardest technique."))
        .with_detail(Gallery { name: String::new(), puzzles: puzzles.collect() })
}
