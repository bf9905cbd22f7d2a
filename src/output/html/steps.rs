//! Steps as a page, with a picture for each. A script shows them one at a time; without it they follow one another.

use maud::{Markup, html};

use super::page::scripted_page;
use super::steps_board::{self, GridPainter};
use crate::output::explain::{origin, rated, verdict};
use crate::schema::{Explanation, Pace, Provenance, RatedPath, decimal, notation, sentence};
use crate::solver::Puzzle;
use crate::solver::grid::Position;
use crate::solver::technique::Deduction;

struct Slide<'a> {
    before: &'a Position,
    deduction: Deduction,
    heading: String,
    sentence: String,
    notation: String,
}

pub(crate) fn explanation_page(explanation: &Explanation) -> String {
    let Explanation { origin, puzzle, ordering, record, sweeps, end, pace } = explanation;
    let slides = sweeps.iter().flat_map(|sweep| {
        sweep.steps.iter().map(|step| Slide {
            before: &sweep.before,
            deduction: step.clone(),
            heading: format!("{}. {}", sweep.number, sweep.technique.name()),
            sentence: sentence(&sweep.technique, step),
            notation: notation::step(&sweep.technique, &sweep.before, step),
        })
    });
    let sweeping =
        if *pace != Pace::Sweeps { "" } else { " Steps with one number are made at once, on the same grid." };
    let note = format!("Ordering: {}.{sweeping}", ordering.to_string().replace(',', ", "));
    let end = Some(end).filter(|_| record.status().has_run());
    steps_page((origin, puzzle, end), [&verdict(explanation), &note], slides.collect())
}

pub(crate) fn rated_path_page(path: &RatedPath) -> String {
    let slides = (1..).zip(&path.steps).map(|(number, (before, hint))| {
        let lines = [rated::step(hint)].into_iter().chain(rated::branches(hint).into_iter().flatten());
        let heading = format!("{number}. {} ({:.1})", hint.method, decimal(hint.rating));
        Slide {
            before,
            deduction: hint.deduction(),
            heading,
            sentence: String::new(),
            notation: Vec::from_iter(lines).join("\n"),
        }
    });
    let note = "These are the steps of Sudoku Explainer, each with its rating.";
    let end = Some(&path.end).filter(|_| path.status.has_run());
    steps_page((&path.origin, &path.puzzle, end), [&rated::rated_verdict(path), note], slides.collect())
}

fn steps_page(
    (source, puzzle, end): (&Option<Provenance>, &Puzzle, Option<&Position>),
    [verdict, note]: [&str; 2],
    slides: Vec<Slide>,
) -> String {
    let title = source.as_ref().map_or("Step by step".into(), |it| format!("Step by step: {}", origin(it)));
    let painter = GridPainter(puzzle);
    let body = html! {
        h1 { (title) }
        p { (verdict) }
        nav hidden {
            @for (id, word) in [("first", "Start"), ("back", "Back"), ("next", "Next")] { button id=(id) { (word) } }
            output aria-live="polite" {}
        }
        div.boards #steps {
            (figure(painter.puzzle(), "The puzzle", "", &puzzle.to_string()))
            @for it in &slides { (figure(painter.step(it.before, &it.deduction), &it.heading, &it.sentence, &it.notation)) }
        }
        @if !slides.is_empty() { div.legend { (steps_board::legend()) } }
        @if let Some(end) = end.filter(|_| !slides.is_empty()) {
            @let caption = if end.open.is_empty() { "The solution" } else { "Where it is stuck" };
            details { summary { (caption) } div.boards { (figure(painter.position(end), caption, "", "")) } }
        }
        p.muted { (note) }
    };
    scripted_page(
        &title,
        &[include_str!("steps.css"), steps_board::STYLE],
        Some(include_str!("steps.js")),
        body,
    )
}

fn figure(picture: Markup, heading: &str, sentence: &str, detail: &str) -> Markup {
    html! { figure { (picture) figcaption { b { (heading) } @if !sentence.is_empty() { p { (sentence) } } code { (detail) } } } }
}
