//! How an outside solver did on whole lists.

use super::words::fault;
use crate::bench::stored::{Case, Checked};
use crate::input::spoken_name;
use crate::output::document::{Number, Row, Section, Sentence, Style, Table, TableCell, Tone};
use crate::text::{counted, grouped};

/// The sum first, and then each list.
pub(super) fn sections(cases: &[Case]) -> Vec<Section> {
    let checks = Vec::from_iter(cases.iter().filter_map(|case| Some((case, case.checked.as_ref()?))));
    let Some((_, first)) = checks.first() else { return Vec::new() };
    let sum = |of: &dyn Fn(&Case, &Checked) -> u64| {
        checks.iter().map(|(case, it)| of(case, it)).fold(0, u64::saturating_add)
    };
    let mut table = Table::new("list", &["checked", "failed"]);
    for (case, it) in &checks {
        let kinds = Vec::from_iter(
            it.failed.iter().map(|(kind, &count)| format!("{} × {}", grouped(count), kind.replace('-', " "))),
        );
        let row = Row::new(
            spoken_name(&case.list.name),
            vec![TableCell::count(it.puzzles), TableCell::count(failed(it))],
        );
        let row = row
            .noting((failed(it) > 1).then(|| format!("{}. The first:", kinds.join(", "))))
            .noting(case.fault.as_ref().map(fault));
        table.add(
            row.noting(
                it.simplest.iter().map(|it| format!("line {} at its simplest: {}", it.line, it.puzzle)),
            ),
        );
    }

    let [puzzles, failures] = [sum(&|_, it| it.puzzles), sum(&|_, it| failed(it))];
    let unchecked = sum(&|case, it| case.list.puzzles.saturating_sub(it.puzzles));
    let fails_later = failures == 0 && checks.iter().any(|(case, _)| case.fault.is_some());
    let mut text = format!(
        "{}, and {} failed.",
        counted(puzzles, "puzzle"),
        if failures == 0 { "none".into() } else { grouped(failures) }
    );
    if fails_later {
        text += " But it failed while it was timed.";
    }
    let tone = match (failures, unchecked) {
        (0, 0) if !fails_later => Tone::Good,
        (0, _) if !fails_later => Tone::Doubtful,
        _ => Tone::Bad,
    };
    let headline = Sentence::labelled("Checked", &text)
        .styled(Style::Headline(tone))
        .stating(Some(Number::Count(puzzles)));
    let mut total = Section::new("").with(headline);
    if unchecked > 0 {
        let left = counted(unchecked, "more puzzle");
        total.add(Sentence::new(&format!(
            "Not checked: {left}, since runs that crashed or passed --time-limit took too long."
        )));
    }
    let note = match (first.solutions, first.counts) {
        (true, true) => "Its solutions and its counts of solutions were checked.",
        (true, false) => "Its solutions were checked. No count of solutions was.",
        (false, true) => "Its counts of solutions were checked. It prints no solutions.",
        (false, false) => "Only crashes and hangs were looked for.",
    };
    vec![total, Section::new("The subject's answers").with(table).with(Sentence::note(note))]
}

fn failed(checked: &Checked) -> u64 {
    checked.failed.values().copied().fold(0, u64::saturating_add)
}
