//! What the pages of `classify` and `compare` both say about their input.

use maud::{Markup, html};

use super::markup::joined;
use super::page::page;
use super::tables::{CHART_STYLE, prose, row, section, table};
use crate::input::spoken_name;
use crate::schema::{Counts, MALFORMED, Report, RunInfo, TIMED_OUT};
use crate::solver::Status;
use crate::text::counted;

const NAMED_FILES: usize = 5;

/// `sections` between a heading that names the input and a list of the lines that gave no result.
pub(super) fn chart_page(
    title: &str,
    report: &Report,
    run: &RunInfo,
    sections: impl IntoIterator<Item = Markup>,
) -> String {
    let mut files: Vec<_> =
        run.files.iter().take(NAMED_FILES).map(|it| spoken_name(&it.file).to_string()).collect();
    if run.files.len() > NAMED_FILES {
        files.push(format!("and {} more", run.files.len() - NAMED_FILES));
    }
    let mut input = counted(report.puzzles(), "puzzle");
    if !files.is_empty() {
        input += &format!(" from {}", files.join(", "));
    }
    let machine = format!("{:.3} s, {}, {}", run.seconds, counted(run.threads as u64, "thread"), run.backend);
    let body = html! {
        h1 { (title) }
        p {
            (input) "."
            @if let Some(note) = run.shard_note() { " " (note) }
            @if report.options.assume_unique {
                " Solutions were not counted: a stuck puzzle may have none or many."
            }
        }
        (joined(sections))
        (unread_lines(report, run))
        p.muted { br; "ninefold " (run.version) " (" (machine) ")" }
    };
    page(&format!("{title}: {input}"), &[CHART_STYLE], body)
}

/// Solved puzzles by hardest technique, and then the stuck.
pub(super) fn hardest_counts(report: &Report) -> Counts {
    let stuck = report.status.get_key_value(Status::Stuck.name());
    report.hardest.iter().chain(stuck).map(|(name, &count)| (name.clone(), count)).collect()
}

fn unread_lines(report: &Report, run: &RunInfo) -> Markup {
    let line =
        |file: &str, line, text: &str| row(&format!("{}, line {line}", spoken_name(file)), [prose(text)]);
    let malformed = run.malformed_examples.iter().map(|it| line(&it.file, it.line, &it.error));
    let skipped =
        run.skipped_examples.iter().map(|it| line(&it.file, it.line, &format!("skipped: {}", it.text)));
    let timed_out = Some(report.with_status(TIMED_OUT)).filter(|&count| count > 0);
    let note = format!(
        "The first of {}{} and {} of other text.",
        counted(report.with_status(MALFORMED), "malformed line"),
        timed_out.map(|count| format!(", {}", counted(count, "timed-out puzzle"))).unwrap_or_default(),
        counted(run.skipped, "line")
    );
    let title = if timed_out.is_some() { "Lines without a result" } else { "Lines without a puzzle" };
    section(title, &note, table(&["Where", ""], malformed.chain(skipped)))
}
