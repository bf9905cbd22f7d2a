//! A document's charts as SVG for print: fixed sizes, a white ground, and no style sheet, which editors and LaTeX ignore.

mod canvas;
mod plot;
mod table;

use maud::html;

use super::model::{Block, Document, Section};
use super::table::TableKind;
use canvas::{Canvas, FONT_SIZE, LINE, MARGIN};

/// How every file starts.
pub(crate) const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" id="ninefold-chart" "#;

/// A file for each chart.
pub(super) fn draw_each(document: &Document) -> Vec<String> {
    charts(document).iter().map(|(title, chart)| file(title, std::slice::from_ref(chart))).collect()
}

/// One file, with each chart under the one before.
pub(super) fn draw(document: &Document) -> String {
    let mut all = Vec::from_iter(charts(document).into_iter().map(|(_, chart)| chart));
    if all.is_empty() {
        all.push(Canvas::default());
        all[0].heading("This report has no chart.");
    }
    file(&document.title, &all)
}

/// Each with its title.
fn charts(document: &Document) -> Vec<(String, Canvas)> {
    let of = |section: &Section, block: &Block| {
        let name = match block {
            Block::Table(it) if it.kind == TableKind::Matrix => &it.name,
            Block::Table(it) if it.axis.is_some() && it.rows.iter().any(|row| !row.marks.is_empty()) => {
                &it.name
            }
            Block::Plot(_) => "",
            _ => return None,
        };
        let title = Vec::from_iter([&section.title, name].into_iter().filter(|it| !it.is_empty())).join(": ");
        let mut canvas = Canvas::default();
        canvas.heading(&title);
        match block {
            Block::Table(it) => table::draw(&mut canvas, it),
            Block::Plot(it) => plot::draw(&mut canvas, it),
            Block::Sentence(_) | Block::Gallery(_) => {}
        }
        // They say how to read the chart, and name what its labels stand for.
        for block in section.blocks() {
            if let Block::Sentence(it) = block
                && (block.is_note() || !it.label.is_empty())
            {
                canvas.small_print(&(it.prefix() + &it.text));
            }
        }
        Some((title, canvas))
    };
    document
        .in_full()
        .iter()
        .flat_map(|section| section.blocks().filter_map(move |block| of(section, block)))
        .collect()
}

fn file(title: &str, charts: &[Canvas]) -> String {
    let width = (2.0 * MARGIN + charts.iter().map(|it| it.width).fold(0.0, f64::max)).ceil();
    let mut tops = vec![MARGIN];
    charts.iter().for_each(|it| tops.push(tops[tops.len() - 1] + it.height + LINE));
    let height = tops[charts.len()].ceil();
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" id="ninefold-chart" role="img" width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}")) font-family="Helvetica, Arial, sans-serif" font-size=(FONT_SIZE) {
            title { (canvas::plain(title)) }
            rect width=(width) height=(height) fill="#fff" {}
            @for (chart, top) in charts.iter().zip(tops) {
                g transform=(format!("translate({MARGIN} {top:.1})")) { (chart.markup()) }
            }
        }
    };
    picture.into_string() + "\n"
}
