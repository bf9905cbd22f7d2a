//! A document as a web page that fits a phone and a desktop.

mod gallery;
mod marks;
mod plot;
mod table;

use maud::{Markup, html};

use super::model::{Block, Document, Section, Sentence, Style, Tone};
use crate::output::html::page::page;

/// Under a plot, the tables are folded away if one is longer than this.
const MOST_ROWS_UNDER_A_PLOT: usize = 10;

pub(super) fn draw(document: &Document) -> String {
    let Document { title, subject, .. } = document;
    let body = html! {
        h1 { (title) }
        @if !subject.is_empty() { p { (subject) "." } }
        main.columns { @for it in &document.in_full() { (section(it)) } }
    };
    let tab = if subject.is_empty() { title.clone() } else { format!("{title}: {subject}") };
    page(&tab, &[include_str!("style.css")], body)
}

/// The page has two columns where there is room. A section with one narrow table takes one of them. Any other takes
/// both, and sets its own narrow tables side by side.
fn section(section: &Section) -> Markup {
    let is_narrow = |block: &Block| matches!(block, Block::Table(it) if table::is_narrow(it));
    let content = Vec::from_iter(section.blocks().filter(|block| !block.is_note()));
    let takes_one_column = matches!(content[..], [only] if is_narrow(only));
    let has_plot = section.blocks().any(|block| matches!(block, Block::Plot(_)));
    let is_long = |block: &Block| matches!(block, Block::Table(it) if it.rows.len() > MOST_ROWS_UNDER_A_PLOT);
    let folds_tables = has_plot && section.blocks().any(is_long);
    html! {
        section class=[(!takes_one_column).then_some("wide columns")] {
            @if !section.title.is_empty() { h2 { (section.title) } }
            @for block in section.blocks() {
                @match block {
                    Block::Sentence(it) => (sentence(it)),
                    Block::Table(it) => {
                        div.narrow[is_narrow(block)] {
                            (subheading(&it.name))
                            @if folds_tables {
                                details { summary { "Figures" } (table::draw(it)) }
                            } @else {
                                (table::draw(it))
                            }
                        }
                    }
                    Block::Plot(it) => (plot::draw(it)),
                    Block::Gallery(it) => div { (subheading(&it.name)) (gallery::draw(it)) }
                }
            }
        }
    }
}

fn subheading(name: &str) -> Markup {
    html! { @if !name.is_empty() { h3 { (name) } } }
}

fn sentence(sentence: &Sentence) -> Markup {
    let class = match sentence.style {
        Style::Plain | Style::Code => None,
        Style::Note => Some("muted"),
        Style::Headline(Tone::Neutral) => Some("headline"),
        Style::Headline(Tone::Good) => Some("headline good"),
        Style::Headline(Tone::Doubtful) => Some("headline doubtful"),
        Style::Headline(Tone::Bad) => Some("headline bad"),
    };
    html! {
        p class=[class] {
            @if !sentence.label.is_empty() { b { (sentence.prefix()) } }
            @if sentence.style == Style::Code { code { (sentence.text) } } @else { (sentence.text) }
        }
    }
}
