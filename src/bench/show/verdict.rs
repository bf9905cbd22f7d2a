//! The gate's findings in words.

use super::words::{case_name, change, fault, or_unknown, threshold, with_interval};
use super::{Section, TextRow, TextTable};
use crate::bench::stored::{Against, Case, Gate, Verdict};
use crate::text::counted;

pub(super) fn word(verdict: Verdict) -> &'static str {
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

pub(super) fn records(against: &Against) -> String {
    or_unknown(against.same_records.map(|same| if same { "same" } else { "changed" }.into()))
}

pub(super) fn baseline_note(gate: &Gate) -> String {
    let kind = if gate.interleaved { "in interleaved pairs" } else { "a saved result" };
    format!("Against {}, {kind}; threshold {}.", gate.baseline, threshold(gate.threshold))
}

/// Those that stand beside the time of the work.
fn other_ratios(against: &Against) -> Option<String> {
    let named = [
        ("CPU", against.cpu_ratio),
        ("instructions", against.instruction_ratio),
        ("start-up", against.startup_ratio),
    ];
    let known = named
        .into_iter()
        .filter_map(|(name, ratio)| Some(format!("{name} {}", with_interval(Some(ratio?), change))));
    Some(Vec::from_iter(known).join("; ")).filter(|text| !text.is_empty())
}

pub(super) fn gate_section(cases: &[Case], gate: &Gate) -> Section {
    let is_timed = cases.iter().flat_map(|it| &it.against).any(|it| it.time_ratio.is_some());
    let shown = [true, true, is_timed, is_timed && gate.interleaved, true];
    let keep = |cells: [String; 5]| -> Vec<String> {
        cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)).collect()
    };
    let rows = cases.iter().filter_map(|case| {
        let against = case.against.as_ref()?;
        let pairs = case.timing.as_ref().zip(against.timing.as_ref());
        let pairs = or_unknown(pairs.map(|(new, old)| new.samples.len().min(old.samples.len()).to_string()));
        let time = with_interval(against.time_ratio, change);
        let cells = keep([case_name(case), records(against), time, pairs, word(against.verdict).into()]);
        Some(
            TextRow::new(cells).noting(
                case.fault.iter().map(fault).chain(other_ratios(against)).chain(against.notes.clone()),
            ),
        )
    });
    let headings = keep(["case", "records", "time", "pairs", "verdict"].map(String::from));
    Section {
        title: "Gate",
        note: baseline_note(gate),
        tables: vec![TextTable { headings, rows: rows.collect() }],
    }
}

/// One line on both the answers and the time.
pub(super) fn verdict_line(cases: &[Case], gate: &Gate) -> String {
    let count = |test: &dyn Fn(&Against) -> bool| {
        cases.iter().flat_map(|case| &case.against).filter(|it| test(it)).count()
    };
    let judged = |verdict| count(&|it| it.verdict == verdict);
    let among = |some: usize| format!("in {some} of {}", counted(cases.len() as u64, "case"));
    let [same, changed] = [true, false].map(|same| count(&|it| it.same_records == Some(same)));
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
    let (limit, slower) = (threshold(gate.threshold), judged(Verdict::Slower));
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
    format!("Verdict: {regression}{}.", findings.join("; "))
}
