//! What every report says about its run: the input, the ordering, the time, and the lines that gave no result.

use indexmap::IndexSet;

use crate::input::spoken_name;
use crate::output::document::{CaptionedPuzzle, Number, Section, Sentence};
use crate::schema::{FileRead, MALFORMED, Report, RunInfo, TIMED_OUT};
use crate::solver::Ordering;
use crate::text::{counted, grouped};

const NAMED_FILES: usize = 5;
const SKIPPED_LINES_IN_BRIEF: usize = 3;

/// Such as `20 puzzles from a.txt, b.txt`.
pub(super) fn subject(report: &Report, run: &RunInfo) -> String {
    let mut files =
        Vec::from_iter(run.files.iter().take(NAMED_FILES).map(|it| spoken_name(&it.file).to_owned()));
    if run.files.len() > NAMED_FILES {
        files.push(format!("and {} more", run.files.len() - NAMED_FILES));
    }
    let puzzles = counted(report.puzzles(), "puzzle");
    if files.is_empty() { puzzles } else { format!("{puzzles} from {}", files.join(", ")) }
}

/// The opening of a report with one ordering.
pub(super) fn opening(report: &Report) -> Section {
    let puzzles = report.puzzles();
    let rate = puzzles as f64 / report.run.seconds;
    let rate = (puzzles > 1 && rate.is_finite() && rate >= 10.0).then_some(rate as u64);
    let scale = report.scale.iter().map(|scale| Sentence::labelled("Scale", &scale.name));
    let ordering = Sentence::labelled("Ordering", &ordering_text(&report.ordering));
    opening_with(report, &report.run, rate, scale.chain([ordering]).collect())
}

/// The techniques, after the name of their preset if they make one up.
fn ordering_text(techniques: &[String]) -> String {
    let list = techniques.join(", ");
    let is_this =
        |name: &&str| name.parse::<Ordering>().is_ok_and(|preset| preset.to_string() == techniques.join(","));
    match Ordering::presets().map(|(name, _)| name).find(is_this) {
        Some(name) => format!("{name} ({list})"),
        None => list,
    }
}

/// `rate` is in puzzles a second.
pub(super) fn opening_with(
    report: &Report,
    run: &RunInfo,
    rate: Option<u64>,
    orderings: Vec<Sentence>,
) -> Section {
    let time = match run.seconds {
        ..1.0 => format!("{:.1} ms", run.seconds * 1e3),
        _ => format!("{:.2} s", run.seconds),
    };
    let rate = rate.map(|rate| format!("{} a second, ", grouped(rate))).unwrap_or_default();
    let puzzles = counted(report.puzzles(), "puzzle");
    let threads = counted(run.threads as u64, "thread");
    let timing = Sentence::new(&format!("{puzzles} in {time} ({rate}{threads}, {})", run.backend));

    let mut section = Section::new("").with(timing.stating(Some(Number::Count(report.puzzles()))));
    if let Some(note) = run.shard_note() {
        section.add(Sentence::new(&note));
    }
    let forms = IndexSet::<_>::from_iter(run.files.iter().filter_map(form));
    let read_as = Sentence::labelled(
        "Read as",
        &Vec::from_iter(forms.iter().take(NAMED_FILES).map(String::as_str)).join("; "),
    );
    // The choice of a column is worth a line in the terminal too.
    if run.files.iter().any(|it| it.column.is_some()) {
        section.add(read_as)
    } else {
        section.add_detail(read_as)
    }
    for ordering in orderings {
        section.add(ordering);
    }
    if report.options.assume_unique {
        section.add(Sentence::new(
            "Solutions were not counted (--assume-unique): a stuck puzzle may have 0 or many.",
        ));
    }
    section.with_detail(Sentence::labelled("Version", &format!("ninefold {}", run.version)))
}

/// Such as `csv, separator ";", column "quiz"`.
fn form(FileRead { format, separator, column, .. }: &FileRead) -> Option<String> {
    let separator = separator.filter(|it| !",\t".contains(*it)).map(|it| format!(", separator \"{it}\""));
    let column = column.as_ref().map(|name| format!(", column {name:?}"));
    Some(format!("{}{}{}", format.as_ref()?, separator.unwrap_or_default(), column.unwrap_or_default()))
}

/// The lines that are malformed or timed out, and those that hold no puzzle.
pub(super) fn unread_lines(report: &Report, run: &RunInfo) -> [Section; 2] {
    let mut kinds = counted(report.with_status(MALFORMED), "malformed line");
    if report.with_status(TIMED_OUT) > 0 {
        kinds += &format!(" and {}", counted(report.with_status(TIMED_OUT), "timed-out puzzle"));
    }
    let listed = run.malformed_examples.len() as u64;
    let are_all_listed = listed == report.with_status(MALFORMED) + report.with_status(TIMED_OUT);
    let note = if are_all_listed { format!("{kinds}.") } else { format!("The first {listed} of {kinds}.") };
    let mut failed = Section::new("Lines without a result").with(Sentence::note(&note));
    for it in &run.malformed_examples {
        failed.add_detail(Sentence::labelled(&source(&it.file, it.line), &it.error));
    }

    let mut skipped = Section::new(&format!("Skipped {} of other text", counted(run.skipped, "line")));
    for (place, it) in run.skipped_examples.iter().enumerate() {
        let line = Sentence::labelled(&source(&it.file, it.line), &it.text);
        if place < SKIPPED_LINES_IN_BRIEF { skipped.add(line) } else { skipped.add_detail(line) }
    }
    [failed, skipped]
}

pub(super) fn example(file: &str, line: u64, puzzle: &str, caption: &str) -> CaptionedPuzzle {
    CaptionedPuzzle { source: source(file, line), caption: caption.into(), puzzle: puzzle.into() }
}

pub(super) fn source(file: &str, line: u64) -> String {
    format!("{}, line {line}", spoken_name(file))
}
