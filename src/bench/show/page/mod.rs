//! The page of a `bench` result.

mod axis;
mod history;
mod samples;

use crate::bench::show::sections::sections;
use crate::bench::show::verdict::{gate_section, verdict_line};
use crate::bench::show::words::{UNOPTIMISED, context_lines};
use crate::bench::show::{Section, Table};
use crate::bench::stored::{Benchmark, Verdict};
use crate::output::html::page::{escape, page};
use crate::output::html::tables::{beside, prose, row, section, table};
pub(crate) use history::history_page;
use samples::{SAMPLES_NOTE, sample_charts};

pub(crate) fn benchmark_page(benchmark: &Benchmark) -> String {
    let mut body: String =
        context_lines(&benchmark.context).iter().map(|it| paragraph("muted", it)).collect();
    if !benchmark.context.optimised {
        body += &paragraph("warn", UNOPTIMISED);
    }
    if let Some(gate) = &benchmark.gate {
        let class = match gate.verdict {
            Verdict::Inconclusive => "verdict warn",
            verdict if verdict.is_regression() => "verdict bad",
            _ => "verdict good",
        };
        body += &paragraph(class, &verdict_line(&benchmark.cases, gate));
        body.extend(gate.notes.iter().map(|note| paragraph("", note)));
        body += &section_html(&gate_section(&benchmark.cases, gate));
    }
    body.extend(sections(benchmark, 0.0).iter().map(section_html));
    body += &section("Samples", SAMPLES_NOTE, &sample_charts(benchmark));
    bench_page("Benchmark", &body)
}

pub(super) fn bench_page(title: &str, body: &str) -> String {
    let style = concat!(include_str!("../../../output/html/charts.css"), include_str!("bench.css"));
    page(title, style, &format!("<h1>{}</h1>\n{body}", escape(title)))
}

pub(super) fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escape(text))
}

fn section_html(it: &Section) -> String {
    let tables: Vec<_> = it.tables.iter().map(table_html).collect();
    let are_narrow = it.tables.iter().flat_map(|table| &table.rows).all(|row| row.notes.is_empty());
    section(
        it.title,
        &it.note,
        &if are_narrow && tables.len() > 1 { beside(&tables) } else { tables.concat() },
    )
}

pub(super) fn table_html(it: &Table) -> String {
    let has_notes = it.rows.iter().any(|row| !row.notes.is_empty());
    let headings: Vec<_> = it.headings.iter().map(String::as_str).chain(has_notes.then_some("")).collect();
    let rows = it.rows.iter().map(|it| {
        let notes =
            has_notes.then(|| it.notes.iter().map(|note| prose(note)).collect::<Vec<_>>().join("<br>"));
        row(&it.cells[0], it.cells[1..].iter().map(|cell| escape(cell)).chain(notes))
    });
    table(&headings, rows)
}
