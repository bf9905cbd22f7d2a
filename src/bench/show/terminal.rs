//! Benchmarks for a terminal of 80 columns.

use super::history::{self, HISTORY_NOTE};
use super::sections::sections;
use super::verdict::{gate_section, verdict_line};
use super::words::{UNOPTIMISED, context_lines};
use super::{Section, TextTable};
use crate::bench::stored::Benchmark;
use crate::text::{WIDTH, hanging, printable};

const FOLD_BELOW: f64 = 0.01;
const GAP: usize = 2;

pub(crate) fn summary(benchmark: &Benchmark) -> String {
    let mut heading: String = context_lines(&benchmark.context).iter().map(|it| wrapped("", it)).collect();
    if !benchmark.context.optimised {
        heading += &wrapped("", UNOPTIMISED);
    }
    let mut blocks = vec![heading];
    blocks.extend(sections(benchmark, FOLD_BELOW).iter().map(section));
    if let Some(gate) = &benchmark.gate {
        blocks.push(section(&gate_section(&benchmark.cases, gate)));
        let notes: String = gate.notes.iter().map(|note| wrapped("", note)).collect();
        blocks.push(format!("{notes}{}\n", verdict_line(&benchmark.cases, gate)));
    }
    blocks.join("\n")
}

pub(crate) fn history_summary(results: &[(String, Benchmark)]) -> String {
    let mut blocks = vec![wrapped("", &format!("{}. {HISTORY_NOTE}", history::title(results)))];
    blocks.extend(history::series(results).iter().map(|it| wrapped("", &it.name()) + &table(&it.table())));
    blocks.join("\n")
}

fn wrapped(indent: &str, text: &str) -> String {
    hanging(indent, &printable(text))
}

fn section(section: &Section) -> String {
    let note = if section.note.is_empty() { String::new() } else { wrapped("  ", &section.note) };
    format!("{}\n{note}{}", section.title, section.tables.iter().map(table).collect::<Vec<_>>().join("\n"))
}

/// A name that leaves no room for its cells gets a line of its own.
fn table(table: &TextTable) -> String {
    if table.rows.is_empty() {
        return String::new();
    }
    let all = || std::iter::once(&table.headings).chain(table.rows.iter().map(|row| &row.cells));
    let lengths = |column: usize| all().map(move |cells| printable(&cells[column]).chars().count());
    let widest = |column| lengths(column).max().unwrap_or(0).min(WIDTH) + GAP;
    let widths: Vec<_> = (1..table.headings.len()).map(widest).collect();
    let room = (WIDTH - GAP).saturating_sub(widths.iter().sum());
    let name_width = lengths(0).max().unwrap_or(0).min(room);
    let line = |cells: &[String]| {
        let rest = cells[1..]
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("  {:>1$}", printable(cell), width - GAP));
        let (name, rest) = (printable(&cells[0]), rest.collect::<String>());
        if name.chars().count() > name_width {
            format!("  {name}\n  {:name_width$}{rest}\n", "")
        } else {
            format!("  {name:name_width$}{rest}\n")
        }
    };
    let mut text = line(&table.headings);
    for row in &table.rows {
        text += &line(&row.cells);
        text.extend(row.notes.iter().map(|note| wrapped("      ", note)));
    }
    text
}
