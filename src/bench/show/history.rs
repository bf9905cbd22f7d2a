//! Saved results over time, with a section for each case.

use super::scale::{axis_covering, extent, is_drawable};
use super::words::{case_name, change, fault, machine, number, speed};
use crate::bench::stored::{Benchmark, Case, Context};
use crate::output::document::{Curve, Document, Plot, Point, Row, Section, Sentence, Table, TableCell};
use crate::text::counted;

const LEGEND: &str = "Puzzles a second: higher is faster. A dashed line marks another CPU, system, back end or \
    number of threads, and a diamond a changed signature or count of sweeps.";

/// One case in one result.
struct Entry<'a> {
    /// Among all the results.
    place: usize,
    context: &'a Context,
    case: &'a Case,
}

/// The document for saved results, oldest first, each with the name of its file.
pub(crate) fn history_document(results: &[(String, Benchmark)]) -> Document {
    let names =
        Vec::from_iter(results.iter().map(|(file, it)| it.context.label.as_ref().unwrap_or(file).clone()));
    let opening = Section::new("").with(Sentence::new(&format!(
        "History of {}. Oldest first. Intervals cover the noise within a run, not the drift between runs. \
             Speeds on different machines are not compared.",
        counted(results.len() as u64, "result")
    )));
    let all = series(results);
    let mut sections = vec![opening];
    for entries in &all {
        let case = entries[0].case;
        let mut title = case_name(case);
        if all.iter().filter(|other| case_name(other[0].case) == title).count() > 1 {
            let length =
                case.ordering.as_ref().map(|it| format!(", {}", counted(it.len() as u64, "technique")));
            title += &format!(" (list {}{})", case.list.hash, length.unwrap_or_default());
        }
        sections.push(section(&title, entries, &names));
    }
    Document { title: "Benchmark history".into(), subject: String::new(), findings: Vec::new(), sections }
}

/// Groups the cases of all results by their puzzles and their work. No group is empty.
fn series(results: &[(String, Benchmark)]) -> Vec<Vec<Entry<'_>>> {
    let mut all: Vec<Vec<Entry>> = Vec::new();
    for (place, (_, result)) in results.iter().enumerate() {
        for case in &result.cases {
            let entry = Entry { place, context: &result.context, case };
            match all
                .iter_mut()
                .find(|it| it[0].case.list.hash == case.list.hash && it[0].case.works_like(case))
            {
                Some(entries) => entries.push(entry),
                None => all.push(vec![entry]),
            }
        }
    }
    all
}

fn section(title: &str, entries: &[Entry], names: &[String]) -> Section {
    let mut table = Table::new("result", &["date", "puzzles a second", "speed change"]);
    let mut points = Vec::new();
    let mut last_speed = None;
    for (index, Entry { place, context, case }) in entries.iter().enumerate() {
        let earlier = &entries[..index];
        let mut notes = changed_answers(case, earlier);
        let is_flagged = !notes.is_empty();
        let starts_anew = earlier.last().is_some_and(|last| machine(last.context) != machine(context));
        if starts_anew {
            last_speed = None;
            notes.push(format!("machine changed to {}", machine(context)));
        }
        notes.extend((!context.optimised).then(|| "debug build".into()));
        notes.extend(case.fault.as_ref().map(fault));

        let estimate = case.timing.as_ref().and_then(|it| it.puzzles_per_second);
        let growth = last_speed.zip(estimate).map(|(old, new): (f64, _)| new.value / old - 1.0);
        last_speed = estimate.map(|it| it.value).or(last_speed);
        let day = String::from_iter(context.date.chars().take("2000-01-01".len()));
        let speed = speed(case.timing.as_ref());
        let tooltip =
            [&[format!("{}: {}", names[*place], speed.whole_text())], &notes[..]].concat().join("; ");
        let value = estimate.filter(|it| is_drawable(it.value));
        points.push(Point { place: *place, value, tooltip, starts_anew, is_flagged });
        let cells = vec![TableCell::text(&day), speed, TableCell::real(growth, |it| change(1.0 + it))];
        table.add(Row::new(&names[*place], cells).noting(notes));
    }

    let mut section = Section::new(title);
    if let Some(ordering) = &entries[0].case.ordering {
        section.add(Sentence::labelled("Ordering", &ordering.join(", ")));
    }
    if let Some(axis) =
        axis_covering(points.iter().filter_map(|it| it.value).flat_map(extent).collect(), number)
    {
        section.add_detail(Plot {
            caption: LEGEND.into(),
            across: "result".into(),
            places: names.to_vec(),
            axis,
            curves: vec![Curve { name: title.into(), points }],
        });
    }
    section.with(table)
}

/// Compares the signature and the sweeps with the latest earlier entry that has them.
fn changed_answers(case: &Case, earlier: &[Entry]) -> Vec<String> {
    let mut notes = Vec::new();
    let signature = earlier.iter().rev().find_map(|it| it.case.signature.as_ref());
    if signature.zip(case.signature.as_ref()).is_some_and(|(old, new)| old != new) {
        notes.push("signature changed".into());
    }
    let sweeps = earlier.iter().rev().find_map(|it| it.case.sweeps.as_ref());
    if sweeps.zip(case.sweeps.as_ref()).is_some_and(|(old, new)| old != new) {
        notes.push("sweeps changed".into());
    }
    notes
}
