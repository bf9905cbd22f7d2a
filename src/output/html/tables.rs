//! Tables, and charts that are tables. Arguments called `html` or `cells` are markup; all else is escaped here.

use indexmap::IndexMap;

use super::page::escape;
use crate::output::text::{grouped, percent};
use crate::schema::Counts;

/// Wider headings than this, in all, stand upright.
const HEADING_CHARACTERS: usize = 90;

/// A heading, a sentence on how to read what follows, and `html`. Empty if that is.
pub(crate) fn section(title: &str, note: &str, html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    format!(
        "<section><h2>{}</h2>\n<p class=\"muted\">{}</p>\n{html}</section>\n",
        escape(title),
        escape(note)
    )
}

/// Side by side where there is room.
pub(crate) fn beside(html: &[String]) -> String {
    format!("<div class=\"row\">{}</div>\n", html.concat())
}

pub(crate) fn row(label: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells: String = cells.into_iter().map(|cell| format!("<td>{cell}</td>")).collect();
    format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", escape(label))
}

/// A cell's text that may wrap.
pub(crate) fn prose(text: &str) -> String {
    format!("<span class=\"prose\">{}</span>", escape(text))
}

/// Empty if there are no rows.
pub(crate) fn table(headings: &[&str], rows: impl IntoIterator<Item = String>) -> String {
    let html: String = rows.into_iter().collect();
    if html.is_empty() {
        return html;
    }
    let are_wide = headings.iter().map(|it| it.chars().count()).sum::<usize>() > HEADING_CHARACTERS;
    let heading = |(place, text): (usize, &&str)| {
        let class = if are_wide && place > 0 && text.len() > 3 { " class=\"upright\"" } else { "" };
        format!("<th scope=\"col\"><span{class}>{}</span></th>", escape(text))
    };
    let head: String = headings.iter().enumerate().map(heading).collect();
    format!(
        "<div class=\"scroll\"><table><thead><tr>{head}</tr></thead><tbody>\n{html}</tbody></table></div>\n"
    )
}

/// Marks on a line from 0 to 1, each a class of `charts.css` with its start and end.
pub(crate) fn track(marks: &[(&str, f64, f64)]) -> String {
    let mark = |&(class, from, to): &(&str, f64, f64)| {
        format!(
            "<i class=\"{class}\" style=\"left:{:.1}%;width:{:.1}%\"></i>",
            99.0 * from,
            99.0 * (to - from)
        )
    };
    format!("<div class=\"track\">{}</div>", marks.iter().map(mark).collect::<String>())
}

/// The counts above zero. Bars are scaled to `longest`, and shares are of `total`.
pub(crate) fn bars(headings: [&str; 2], counts: &Counts, longest: u64, total: u64) -> String {
    let rows = counts.iter().filter(|&(_, &count)| count > 0).map(|(name, &count)| {
        let bar = track(&[("bar", 0.0, count as f64 / longest as f64)]);
        row(name, [grouped(count), share(count, total), bar])
    });
    table(&[headings[0], headings[1], "Share", ""], rows)
}

pub(crate) fn share(count: u64, total: u64) -> String {
    if total == 0 { "–".into() } else { escape(&percent(count, total)) + "%" }
}

pub(crate) fn largest(counts: &Counts) -> u64 {
    counts.values().copied().max().unwrap_or(0)
}

/// Counts by row and column, shaded within each row so that rare rows show their shape too.
pub(crate) fn heat_map(corner: &str, columns: &[&str], rows: &IndexMap<String, Counts>) -> String {
    let rows = rows.iter().filter(|(_, counts)| largest(counts) > 0).map(|(name, counts)| {
        let cell = |column: &&str| match counts.get(*column) {
            None | Some(0) => String::new(),
            // Beyond half strength, the text on the shade would be hard to read.
            Some(&count) => {
                let heat = 6.0 + 44.0 * count as f64 / largest(counts) as f64;
                format!("<div style=\"--heat:{heat:.0}%\">{}</div>", grouped(count))
            }
        };
        row(name, columns.iter().map(cell))
    });
    let html = table(&[&[corner], columns].concat(), rows);
    if html.is_empty() { html } else { format!("<div class=\"heat\">{html}</div>") }
}
