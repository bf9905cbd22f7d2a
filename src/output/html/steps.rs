//! An explanation as a page: singles as text, and every other step as a picture.

use maud::{Markup, html};

use super::page::page;
use super::steps_board::{self, GridPainter};
use crate::output::explain::{notation, origin, verdict};
use crate::schema::{Explanation, Provenance, Sweep};
use crate::solver::grid::Position;

pub(crate) fn explanation_page(explanation: &Explanation) -> String {
    let Explanation { puzzle, ordering, record, sweeps, end, .. } = explanation;
    let title = title(explanation.origin.as_ref());
    let painter = GridPainter(puzzle);
    let body = html! {
        h1 { (title) }
        p { (verdict(explanation)) }
        p { code { (puzzle) } }
        p.muted { "Ordering: " (ordering.to_string().replace(',', ", ")) }
        div.boards {
            (figure(painter.puzzle(), "The puzzle", ""))
            @if record.status().has_run() && *end != Position::new(puzzle) {
                @let caption = if end.open.is_empty() { "The solution" } else { "Where the ordering is stuck" };
                (figure(painter.position(end), caption, ""))
            }
        }
        @if !sweeps.is_empty() {
            h2 { "Steps" }
            p.muted {
                "A sweep applies all instances of one technique at once. "
                "Each picture shows the grid before its sweep. "
                "In " code { "r4c7=5[b6]" } ", box 6 has no other place for 5."
            }
        }
        @if !sweeps.iter().all(Sweep::is_singles) {
            div.legend { (steps_board::legend()) }
        }
        @for run in sweeps.chunk_by(|a, b| a.is_singles() == b.is_singles()) {
            @if run[0].is_singles() { (singles(run)) } @else { (pictures(&painter, run)) }
        }
    };
    page(&title, &[include_str!("steps.css"), steps_board::STYLE], body)
}

pub(super) fn title(source: Option<&Provenance>) -> String {
    source.map_or("Step by step".into(), |source| format!("Step by step: {}", origin(source)))
}

fn heading(sweep: &Sweep) -> String {
    format!("{}. {}", sweep.number, sweep.technique.name())
}

fn singles(sweeps: &[Sweep]) -> Markup {
    html! {
        dl.singles {
            @for sweep in sweeps {
                dt { (heading(sweep)) }
                dd { code { (notation::singles(&sweep.steps)) } }
            }
        }
    }
}

fn pictures(painter: &GridPainter, sweeps: &[Sweep]) -> Markup {
    html! {
        div.boards {
            @for sweep in sweeps {
                @for step in &sweep.steps {
                    (figure(painter.step(&sweep.before, step), &heading(sweep), &notation::step(sweep, step)))
                }
            }
        }
    }
}

pub(super) fn figure(picture: Markup, heading: &str, detail: &str) -> Markup {
    html! { figure { (picture) figcaption { b { (heading) } code { (detail) } } } }
}
