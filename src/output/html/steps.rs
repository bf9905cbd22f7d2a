//! Steps as a page, with a figure for each. A script shows them one at a time; without it they follow one another.

use maud::{Markup, html};

use super::page::scripted_page;
use crate::figure::sign_svg;
use crate::language::say;
use crate::output::explain::{Slide, Walkthrough};

pub(crate) fn steps_page(path: &Walkthrough) -> String {
    let Walkthrough { language, title, verdict, note, start, steps, end, .. } = path;
    let slides = || [start].into_iter().chain(steps);
    let body = html! {
        header { h1 dir="auto" { (title) } p dir="auto" { (verdict) } }
        nav hidden {
            @for id in ["back", "next", "next-hard"] { button id=(id) { (say!(language, &format!("button-{id}"))) } }
            select aria-label=(say!(language, "button-jump")) { @for slide in slides() { option { (slide.heading) } } }
        }
        div.boards #steps aria-live="polite" { @for slide in slides() { (figure(path, slide)) } }
        footer {
            @if let Some(end) = end { details { summary { (end.heading) } div.boards { (figure(path, end)) } } }
            p.muted dir="auto" { (note) }
        }
    };
    scripted_page(
        (title, language.code()),
        &[include_str!("steps.css")],
        Some(include_str!("steps.js")),
        body,
    )
}

fn figure(Walkthrough { language, puzzle, .. }: &Walkthrough, slide: &Slide) -> Markup {
    html! {
        figure data-hard[slide.is_hard] {
            (slide.figure.svg_element(puzzle, language))
            figcaption dir="auto" {
                p { b { (slide.heading) } @if !slide.sentence.is_empty() { br; (slide.sentence) } }
                ul.legend { @for (sign, words) in slide.figure.legend(language) { li { (sign_svg(&sign)) (words) } } }
                @if !slide.notation.is_empty() {
                    details { summary { (say!(language, "path-notation")) } @for line in &slide.notation { code { (line) } } }
                }
            }
        }
    }
}
