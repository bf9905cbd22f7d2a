//! Tables, and charts that are tables.

use indexmap::IndexMap;
use maud::{Markup, Render, html};

use super::markup::{is_empty, joined};
use crate::schema::Counts;
use crate::text::{grouped, percent};

/// The style sheet of a page that has any of these.
pub(crate) const CHART_STYLE: &str = include_str!("charts.css");
/// Wider headings than this, in all, stand upright.
const HEADING_CHARACTERS: usize = 90;

/// A heading, a sentence on how to read what follows, and `content`. Empty if that is.
pub(crate) fn section(title: &str, note: &str, content: Markup) -> Markup {
    html! {
        @if !is_empty(&content) {
            section { h2 { (title) } p.muted { (note) } (content) }
        }
    }
}

/// Side by side where there is room. Empty if there are no parts.
pub(crate) fn beside(parts: impl IntoIterator<Item = Markup>) -> Markup {
    let mut parts = parts.into_iter().peekable();
    html! { @if parts.peek().is_some() { div.row { (joined(parts)) } } }
}

pub(crate) fn row(label: &str, cells: impl IntoIterator<Item = impl Render>) -> Markup {
    html! {
        tr {
            th scope="row" { (label) }
            @for cell in cells { td { (cell) } }
        }
    }
}

/// A cell's text that may wrap.
pub(crate) fn prose(text: &str) -> Markup {
    html! { span.prose { (text) } }
}

/// Empty if there are no rows.
pub(crate) fn table(headings: &[&str], rows: impl IntoIterator<Item = Markup>) -> Markup {
    let rows = joined(rows);
    let are_wide = headings.iter().map(|it| it.chars().count()).sum::<usize>() > HEADING_CHARACTERS;
    let heading = |(place, text): (usize, &&str)| {
        let class = (are_wide && place > 0 && text.len() > 3).then_some("upright");
        html! { th scope="col" { span class=[class] { (text) } } }
    };
    html! {
        @if !is_empty(&rows) {
            div.scroll {
                table {
                    thead { tr { (joined(headings.iter().enumerate().map(heading))) } }
                    tbody { (rows) }
                }
            }
        }
    }
}

/// Marks on a line from 0 to 1, each a class of `charts.css` with its start and end.
pub(crate) fn track(marks: &[(&str, f64, f64)]) -> Markup {
    html! {
        div.track {
            @for &(class, from, to) in marks {
                i class=(class) style=(format!("left:{:.1}%;width:{:.1}%", 99.0 * from, 99.0 * (to - from))) {}
            }
        }
    }
}

/// The counts above zero. Bars are scaled to `longest`, and shares are of `total`.
pub(crate) fn bars(headings: [&str; 2], counts: &Counts, longest: u64, total: u64) -> Markup {
    let rows = counts.iter().filter(|&(_, &count)| count > 0).map(|(name, &count)| {
        let bar = track(&[("bar", 0.0, count as f64 / longest as f64)]);
        row(name, [grouped(count).render(), share(count, total).render(), bar])
    });
    table(&[headings[0], headings[1], "Share", ""], rows)
}

pub(crate) fn share(count: u64, total: u64) -> String {
    if total == 0 { "–".into() } else { percent(count, total) + "%" }
}

pub(crate) fn largest(counts: &Counts) -> u64 {
    counts.values().copied().max().unwrap_or(0)
}

/// Counts by row and column, shaded within each row so that rare rows show their shape too.
pub(crate) fn heat_map(corner: &str, columns: &[&str], rows: &IndexMap<String, Counts>) -> Markup {
    let rows = rows.iter().filter(|(_, counts)| largest(counts) > 0).map(|(name, counts)| {
        let cell = |column: &&str| match counts.get(*column) {
            None | Some(0) => Markup::default(),
            // Beyond half strength, the text on the shade would be hard to read.
            Some(&count) => {
                let heat = 6.0 + 44.0 * count as f64 / largest(counts) as f64;
                html! { div style=(format!("--heat:{heat:.0}%")) { (grouped(count)) } }
            }
        };
        row(name, columns.iter().map(cell))
    });
    let table = table(&[&[corner], columns].concat(), rows);
    html! { @if !is_empty(&table) { div.heat { (table) } } }
}
