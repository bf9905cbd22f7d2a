//! The page of a `bench` result.

mod axis;
mod history;
mod samples;

use maud::{Markup, Render, html};

use crate::bench::show::sections::sections;
use crate::bench::show::verdict::{gate_section, verdict_line};
use crate::bench::show::words::{UNOPTIMISED, context_lines};
use crate::bench::show::{Section, TextTable};
use crate::bench::stored::{Benchmark, Verdict};
use crate::output::html::markup::joined;
use crate::output::html::page::page;
use crate::output::html::tables::{CHART_STYLE, beside, prose, row, section, table};
pub(crate) use history::history_page;
use samples::{SAMPLES_NOTE, sample_charts};

pub(crate) fn benchmark_page(benchmark: &Benchmark) -> String {
    let body = html! {
        @for line in context_lines(&benchmark.context) { p.muted { (line) } }
        @if !benchmark.context.optimised { p.warn { (UNOPTIMISED) } }
        @if let Some(gate) = &benchmark.gate {
            p.verdict.(verdict_class(gate.verdict)) { (verdict_line(&benchmark.cases, gate)) }
            @for note in &gate.notes { p { (note) } }
            (section_html(&gate_section(&benchmark.cases, gate)))
        }
        @for it in sections(benchmark, 0.0) { (section_html(&it)) }
        (section("Samples", SAMPLES_NOTE, sample_charts(benchmark)))
    };
    bench_page("Benchmark", body)
}

fn bench_page(title: &str, body: Markup) -> String {
    page(title, &[CHART_STYLE, include_str!("bench.css")], html! { h1 { (title) } (body) })
}

fn verdict_class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Inconclusive => "warn",
        _ if verdict.is_regression() => "bad",
        _ => "good",
    }
}

fn section_html(it: &Section) -> Markup {
    let tables = it.tables.iter().map(table_html);
    let are_narrow = it.tables.iter().flat_map(|table| &table.rows).all(|row| row.notes.is_empty());
    section(it.title, &it.note, if are_narrow && tables.len() > 1 { beside(tables) } else { joined(tables) })
}

fn table_html(it: &TextTable) -> Markup {
    let has_notes = it.rows.iter().any(|row| !row.notes.is_empty());
    let headings: Vec<_> = it.headings.iter().map(String::as_str).chain(has_notes.then_some("")).collect();
    let rows = it.rows.iter().map(|it| {
        let notes = html! {
            @for (place, note) in it.notes.iter().enumerate() {
                @if place > 0 { br; }
                (prose(note))
            }
        };
        row(&it.cells[0], it.cells[1..].iter().map(Render::render).chain(has_notes.then_some(notes)))
    });
    table(&headings, rows)
}
