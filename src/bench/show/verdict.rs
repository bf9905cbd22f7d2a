//! What the gate found.

use super::words::{case_name, change_cell, fault, threshold};
use crate::bench::stored::{Against, Case, Gate, Verdict};
use crate::output::document::{Row, Section, Sentence, Style, Table, TableCell, Tone};
use crate::text::counted;

/// The verdict, the gate's remarks, and each case's part in it.
pub(super) fn sections(cases: &[Case], gate: &Gate) -> Vec<Section> {
    let tone = match gate.verdict {
        Verdict::Inconclusive => Tone::Doubtful,
        verdict if verdict.is_regression() => Tone::Bad,
        _ => Tone::Good,
    };
    let headline = Sentence::labelled("Verdict", &verdict_line(cases, gate)).styled(Style::Headline(tone));
    let mut remarks = Section::new("");
    for note in &gate.notes {
        remarks.add(Sentence::new(note));
    }
    vec![Section::new("").with(headline), remarks, by_case(cases, gate)]
}

fn by_case(cases: &[Case], gate: &Gate) -> Section {
    let mut table = Table::new("case", &["verdict", "records", "time", "pairs"]);
    for case in cases {
        let Some(against) = &case.against else { continue };
        let records = match against.same_records {
            Some(true) => TableCell::text("same"),
            Some(false) => TableCell::text("changed"),
            None => TableCell::unknown(),
        };
        let pairs = match (&case.timing, &against.timing) {
            (Some(new), Some(old)) if gate.interleaved => {
                TableCell::count(new.samples.len().min(old.samples.len()) as u64)
            }
            _ => TableCell::unknown(),
        };
        let time = change_cell(against.time_ratio);
        let row =
            Row::new(&case_name(case), vec![TableCell::text(word(against.verdict)), records, time, pairs]);
        table.add(
            row.noting(case.fault.as_ref().map(fault))
                .noting(other_ratios(against))
                .noting(against.notes.clone()),
        );
    }
    let kind = if gate.interleaved { "in interleaved pairs" } else { "a saved result" };
    let baseline = format!("Against {}, {kind}; threshold {}.", gate.baseline, threshold(gate.threshold));
    Section::new("Gate").with(Sentence::new(&baseline)).with(table.without_empty_columns())
}

/// The changes in CPU time, instructions and start-up, as far as they are known.
fn other_ratios(against: &Against) -> Option<String> {
    let mut known = Vec::new();
    for (name, ratio) in [
        ("CPU", against.cpu_ratio),
        ("instructions", against.instruction_ratio),
        ("start-up", against.startup_ratio),
    ] {
        if ratio.is_some() {
            known.push(format!("{name} {}", change_cell(ratio).whole_text()));
        }
    }
    (!known.is_empty()).then(|| known.join("; "))
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::NotTimed => "not timed",
        Verdict::NoChange => "no change",
        Verdict::NotSlower => "not slower",
        Verdict::Faster => "faster",
        Verdict::Inconclusive => "inconclusive",
        Verdict::Slower => "SLOWER",
        Verdict::RecordsChanged => "CHANGED",
        Verdict::Failed => "FAILED",
    }
}

/// One line on both the answers and the time.
fn verdict_line(cases: &[Case], gate: &Gate) -> String {
    let count = |test: &dyn Fn(&Against) -> bool| {
        cases.iter().flat_map(|case| &case.against).filter(|it| test(it)).count()
    };
    let judged = |verdict| count(&|it| it.verdict == verdict);
    let among = |some: usize| format!("in {some} of {}", counted(cases.len() as u64, "case"));
    let same = count(&|it| it.same_records == Some(true));
    let changed = count(&|it| it.same_records == Some(false));
    let failed = cases.iter().filter(|case| case.fault.is_some()).count();

    let mut findings = Vec::new();
    if failed > 0 {
        findings.push(format!("failed {}", among(failed)));
    }
    if changed > 0 {
        let accepted = if gate.verdict < Verdict::RecordsChanged { " (accepted)" } else { "" };
        findings.push(format!("answers or sweeps changed {}{accepted}", among(changed)));
    }
    if findings.is_empty() {
        findings.push(match same {
            0 => "answers not compared with the baseline's".into(),
            _ if same < cases.len() => format!("same answers {}, the rest not compared", among(same)),
            _ => "same answers".into(),
        });
    }
    let limit = threshold(gate.threshold);
    let slower = judged(Verdict::Slower);
    findings.push(match gate.verdict {
        Verdict::NotTimed => "times not compared".into(),
        Verdict::NoChange => format!("no change in time (within {limit})"),
        Verdict::NotSlower => format!("not slower (by more than {limit})"),
        Verdict::Faster => format!("faster {}", among(judged(Verdict::Faster))),
        Verdict::Inconclusive if judged(Verdict::Inconclusive) == 0 => {
            "cases of the baseline were not run".into()
        }
        Verdict::Inconclusive => format!("times inconclusive {}", among(judged(Verdict::Inconclusive))),
        _ if slower > 0 || gate.verdict == Verdict::Slower => format!("slower {}", among(slower)),
        _ if count(&|it| it.time_ratio.is_some()) == 0 => "times not compared".into(),
        _ => "no verdict on time".into(),
    });
    let untimed = cases.len() - count(&|it| it.verdict != Verdict::NotTimed);
    if untimed > 0 && (Verdict::NoChange..=Verdict::Faster).contains(&gate.verdict) {
        findings.push(format!("times not compared {}", among(untimed)));
    }
    let regression = if gate.verdict.is_regression() { "regression: " } else { "" };
    format!("{regression}{}.", findings.join("; "))
}
