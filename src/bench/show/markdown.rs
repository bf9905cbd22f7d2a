//! Benchmarks as a comment on a pull request.

use super::history::{self, HISTORY_NOTE};
use super::sections::{peer_answers, speedups};
use super::verdict::{baseline_note, records, verdict_line, word};
use super::words::{
    UNOPTIMISED, case_name, change, context_lines, fault, microseconds, or_unknown, speed, startup,
    with_interval,
};
use super::{TextRow, TextTable};
use crate::bench::stored::{Benchmark, Case, Peer};
use crate::input::spoken_name;
use crate::text::printable;

/// A longer series is folded away.
const OPEN_ROWS: usize = 10;

pub(crate) fn markdown(benchmark: &Benchmark) -> String {
    let Benchmark { context, cases, peers, gate, .. } = benchmark;
    let mut blocks = Vec::new();
    if let Some(gate) = gate {
        blocks.push(format!("**{}**\n", verdict_line(cases, gate)));
        blocks.push(escape(&baseline_note(gate)) + "\n");
    }
    blocks.extend([table(&case_table(cases)), table(&peer_table(peers))]);
    let mut notes = Vec::new();
    for case in cases {
        let own = case.fault.iter().map(fault).chain(case.against.iter().flat_map(|it| it.notes.clone()));
        notes.extend(own.map(|note| format!("{}: {note}", case_name(case))));
    }
    for peer in peers {
        let list = spoken_name(&peer.list.name);
        notes.extend(peer.fault.iter().map(|it| format!("{list}: {}: {}", peer.name, fault(it))));
    }
    notes.extend(gate.iter().flat_map(|gate| gate.notes.clone()));
    notes.extend((!context.optimised).then(|| UNOPTIMISED.into()));
    blocks.push(notes.iter().map(|note| format!("- {}\n", escape_start(note))).collect());
    blocks.push(format!("<sub>{}</sub>\n", escape(&context_lines(context).join("; "))));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

pub(crate) fn history_markdown(results: &[(String, Benchmark)]) -> String {
    let mut blocks = vec![format!("**{}.** {HISTORY_NOTE}\n", history::title(results))];
    for series in history::series(results) {
        let mut text = table(&series.table());
        if series.entries.len() > OPEN_ROWS {
            let count = series.entries.len();
            text = format!("<details><summary>{count} results</summary>\n\n{text}\n</details>\n");
        }
        blocks.push(format!("#### {}\n\n{text}", escape(&series.name())));
    }
    blocks.join("\n")
}

fn case_table(cases: &[Case]) -> TextTable {
    type Column = (&'static str, fn(&Case) -> Option<String>);
    let is_gated = cases.iter().any(|case| case.against.is_some());
    let mut columns: Vec<Column> = vec![
        ("case", |case| Some(case_name(case))),
        ("puzzles a second", |case| case.timing.as_ref().map(|it| speed(Some(it)))),
        ("µs a puzzle", |case| case.timing.as_ref().map(|it| microseconds(Some(it)))),
        ("records", |case| case.against.as_ref().map(records)),
        ("time", |case| Some(with_interval(Some(case.against.as_ref()?.time_ratio?), change))),
        ("verdict", |case| case.against.as_ref().map(|it| word(it.verdict).into())),
    ];
    if !is_gated {
        columns.push(("signature", |case| case.signature.clone()));
    }
    columns.retain(|(_, cell)| cases.iter().any(|case| cell(case).is_some()));
    let row = |case| TextRow::new(columns.iter().map(|(_, cell)| or_unknown(cell(case))).collect::<Vec<_>>());
    TextTable::new(&columns.iter().map(|column| column.0).collect::<Vec<_>>(), cases.iter().map(row))
}

fn peer_table(peers: &[Peer]) -> TextTable {
    let rows = peers.iter().map(|peer| {
        let (list, timing) = (spoken_name(&peer.list.name).into(), peer.timing.as_ref());
        let speedups = speedups(peer).collect::<Vec<_>>().join("; ");
        TextRow::new([
            list,
            peer.name.clone(),
            microseconds(timing),
            startup(timing),
            peer_answers(peer),
            speedups,
        ])
    });
    TextTable::new(&["list", "program", "µs a puzzle", "start-up", "answers", "ninefold's speedup"], rows)
}

fn table(table: &TextTable) -> String {
    if table.rows.is_empty() {
        return String::new();
    }
    let has_notes = table.rows.iter().any(|row| !row.notes.is_empty());
    let line = |cells: &[String], notes: String| {
        let cells = cells.iter().chain(has_notes.then_some(&notes));
        format!("| {} |\n", cells.map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule =
        format!("|:--|{}{}\n", "--:|".repeat(table.headings.len() - 1), if has_notes { ":--|" } else { "" });
    let rows: String = table.rows.iter().map(|row| line(&row.cells, row.notes.join("; "))).collect();
    line(&table.headings, "notes".into()) + &rule + &rows
}

/// Text that stays text within a line.
fn escape(text: &str) -> String {
    let mut plain = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => plain += "&lt;",
            '>' => plain += "&gt;",
            '&' => plain += "&amp;",
            // Forges find mentions and references after unescaping, so only a word joiner stops them.
            '@' => plain += "@&#8288;",
            '#' => plain += "\\#&#8288;",
            '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => plain.extend(['\\', character]),
            _ => plain.push(character),
        }
    }
    plain.replace("://", ":&#8288;//").replace("www.", "www&#8288;.")
}

/// Text that stays text at the start of a block, where it could open a list or a rule.
fn escape_start(text: &str) -> String {
    let mut plain = escape(text.trim_start());
    let marker = plain.find(|it: char| !it.is_ascii_digit());
    if let Some(place) = marker.filter(|&place| plain[place..].starts_with(['-', '+', '.', ')'])) {
        plain.insert(place, '\\');
    }
    plain
}
