//! The steps behind a rating as a page: singles as text, and every other step as a picture.

use maud::html;

use super::page::page;
use super::steps::{figure, title};
use super::steps_board::{self, GridPainter};
use crate::output::explain::rated::{branches, is_single, numbered_runs, rated_verdict, singles, step};
use crate::schema::{RatedPath, decimal};
use crate::solver::explainer::Hint;

pub(crate) fn rated_path_page(path: &RatedPath) -> String {
    let (title, painter) = (title(path.origin.as_ref()), GridPainter(&path.puzzle));
    let runs = Vec::from_iter(numbered_runs(path));
    let heading =
        |number: usize, hint: &Hint| format!("{number}. {} ({:.1})", hint.method, decimal(hint.rating));
    let picture = |number: usize, hint: &Hint| {
        let lines = [step(hint)].into_iter().chain(branches(hint).into_iter().flatten());
        let picture = painter.step(&path.steps[number - 1].0, &hint.deduction());
        figure(picture, &heading(number, hint), &Vec::from_iter(lines).join("\n"))
    };
    let body = html! {
        h1 { (title) }
        p { (rated_verdict(path)) }
        p { code { (path.puzzle) } }
        div.boards { (figure(painter.puzzle(), "The puzzle", "")) }
        @if !runs.is_empty() {
            h2 { "Steps" }
            p.muted {
                "These are the steps of Sudoku Explainer, each with its rating. Each picture shows the grid before its step. "
                "In " code { "r4c7=5[b6]" } ", box 6 has no other place for 5."
            }
        }
        @if runs.iter().any(|(_, run)| !is_single(run[0])) {
            div.legend { (steps_board::legend()) }
        }
        @for alike in runs.chunk_by(|one, other| is_single(one.1[0]) == is_single(other.1[0])) {
            @if is_single(alike[0].1[0]) {
                dl.singles {
                    @for (number, run) in alike {
                        dt { (heading(*number, run[0])) }
                        dd { code { (singles(run)) } }
                    }
                }
            } @else {
                div.boards { @for (number, run) in alike { (picture(*number, run[0])) } }
            }
        }
    };
    page(&title, &[include_str!("steps.css"), steps_board::STYLE], body)
}
