//! An explanation as a page: singles as text, and every other step as a picture.

use super::page::{escape, page};
use super::steps_board::{self, Board};
use crate::output::explain::{notation, origin, verdict};
use crate::schema::{Explanation, Sweep};
use crate::solver::grid::Position;

const STYLE: &str = "\
.boards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,20rem),1fr));gap:1.2rem;margin:1rem 0}
figure{margin:0;break-inside:avoid}
figcaption code{display:block}
.legend{position:sticky;top:0;display:flex;flex-wrap:wrap;gap:.2rem 1.1rem;padding:.5rem 0;\
background:var(--bg);border-bottom:1px solid var(--line)}
.legend svg{width:30px;height:20px;vertical-align:middle}
.singles{display:grid;grid-template-columns:max-content 1fr;gap:.1rem 1rem;align-items:baseline;margin:1rem 0}
.singles dd{margin:0}
";

pub(crate) fn explanation_page(explanation: &Explanation) -> String {
    let Explanation { puzzle, ordering, record, sweeps, end, .. } = explanation;
    let title = origin(explanation).map_or("Step by step".into(), |origin| format!("Step by step: {origin}"));
    let mut body = format!(
        "<h1>{}</h1>\n<p>{}</p>\n<p><code>{puzzle}</code></p>\n<p class=\"muted\">Ordering: {}</p>\n",
        escape(&title),
        escape(&verdict(explanation)),
        escape(&ordering.to_string().replace(',', ", ")),
    );
    let board = Board(puzzle);
    let mut ends = figure(&board.puzzle(), "The puzzle", "");
    if record.status().has_run() && *end != Position::new(puzzle) {
        let caption = if end.open.is_empty() { "The solution" } else { "Where the ordering is stuck" };
        ends += &figure(&board.position(end), caption, "");
    }
    body += &format!("<div class=\"boards\">{ends}</div>\n");
    if !sweeps.is_empty() {
        body += "<h2>Steps</h2>\n<p class=\"muted\">A sweep applies all instances of one technique at once. Each \
                 picture shows the grid before its sweep. In <code>r4c7=5[b6]</code>, box 6 has no other place \
                 for 5.</p>\n";
    }
    if !sweeps.iter().all(Sweep::is_singles) {
        body += &format!("<div class=\"legend\">{}</div>\n", steps_board::legend());
    }
    for run in sweeps.chunk_by(|a, b| a.is_singles() == b.is_singles()) {
        body += &if run[0].is_singles() { singles(run) } else { pictures(&board, run) };
    }
    page(&title, &[STYLE, steps_board::STYLE].concat(), &body)
}

fn heading(sweep: &Sweep) -> String {
    format!("{}. {}", sweep.number, escape(sweep.technique.name()))
}

fn singles(sweeps: &[Sweep]) -> String {
    let row =
        |sweep| format!("<dt>{}</dt><dd><code>{}</code></dd>\n", heading(sweep), notation::singles(sweep));
    format!("<dl class=\"singles\">\n{}</dl>\n", sweeps.iter().map(row).collect::<String>())
}

fn pictures(board: &Board, sweeps: &[Sweep]) -> String {
    let mut html = String::from("<div class=\"boards\">\n");
    for sweep in sweeps {
        for step in &sweep.steps {
            html += &figure(&board.step(sweep, step), &heading(sweep), &notation::step(sweep, step));
        }
    }
    html + "</div>\n"
}

/// `heading` is HTML, and `detail` plain text.
fn figure(picture: &str, heading: &str, detail: &str) -> String {
    format!(
        "<figure>{picture}<figcaption><b>{heading}</b><code>{}</code></figcaption></figure>\n",
        escape(detail)
    )
}
