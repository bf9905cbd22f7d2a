//! A document as a summary for a terminal of 80 columns.

use super::model::{Block, Document, Gallery, Section, Sentence, Style};
use super::table::{Table, TableKind};
use crate::text::{WIDTH, hanging, printable, wrapped};

const INDENT: &str = "  ";
/// Between two columns.
const GAP: usize = 2;
/// Labels and columns get this much where there is room, so that tables line up with one another.
const USUAL_LABEL: usize = 20;
const USUAL_COLUMN: usize = 8;
const USUAL_COUNT: usize = 13;
/// A table that leaves its labels less than this is split.
const NARROWEST_LABEL: usize = 12;
/// Bars take the first of these widths that fits. With few choices, like tables get like bars.
const BAR_WIDTHS: [usize; 3] = [34, 20, 6];

pub(super) fn draw(document: &Document) -> String {
    Vec::from_iter(document.in_brief().iter().map(section)).join("\n")
}

fn section(section: &Section) -> String {
    let indent = if section.title.is_empty() { "" } else { INDENT };
    let mut parts = Vec::new();
    let mut title = printable(&section.title);
    for block in section.blocks() {
        let is_first = parts.is_empty();
        // An empty line sets off a block that has a name of its own.
        let gap = |name: &str| if is_first || name.is_empty() { String::new() } else { "\n".into() };
        parts.push(match block {
            Block::Sentence(it) => sentence(it, indent),
            Block::Gallery(it) => gap(&it.name) + &gallery(it),
            // The section's title goes on the line of the headings, which saves a line.
            Block::Table(it) if is_first && it.kind != TableKind::Counts && it.name.is_empty() => {
                table(it, &std::mem::take(&mut title))
            }
            Block::Table(it) => {
                let corner = if it.name.is_empty() { &it.corner } else { &it.name };
                gap(&it.name) + &table(it, &format!("{INDENT}{}", printable(corner)))
            }
            Block::Plot(_) => continue,
        });
    }
    if title.is_empty() { parts.concat() } else { hanging("", &title) + &parts.concat() }
}

fn sentence(sentence: &Sentence, indent: &str) -> String {
    let prefix = printable(&sentence.prefix());
    let text = printable(&sentence.text);
    match sentence.style {
        // On one line however long, so that it can be pasted.
        Style::Code => format!("\n{indent}{}\n{indent}{INDENT}{text}\n", prefix.trim_end()),
        Style::Headline(_) => format!("{indent}{prefix}{text}\n"),
        _ if length(&prefix) > USUAL_LABEL => hanging(indent, &(prefix + &text)),
        _ => hanging(&format!("{indent}{prefix}"), &text),
    }
}

fn gallery(gallery: &Gallery) -> String {
    let mut text = subheading(&gallery.name);
    for it in &gallery.puzzles {
        text += &hanging(&INDENT.repeat(2), &printable(&format!("{}: {}", it.source, it.caption)));
    }
    text
}

fn subheading(name: &str) -> String {
    if name.is_empty() { String::new() } else { hanging(INDENT, &printable(name)) }
}

/// `corner` starts the line of the headings, and brings its own indent.
fn table(table: &Table, corner: &str) -> String {
    let widths = Vec::from_iter(columns(table).iter().map(|texts| width(texts)));
    let parts = table.split(&widths, WIDTH - INDENT.len() - NARROWEST_LABEL);
    Vec::from_iter(parts.iter().map(|part| narrow_table(part, corner))).join("\n")
}

fn narrow_table(table: &Table, corner: &str) -> String {
    let columns = columns(table);
    let layout = Layout::of(table, &columns, corner);
    let figures = |line: usize| -> String {
        columns.iter().zip(&layout.columns).map(|(texts, width)| format!("{:>width$}", texts[line])).collect()
    };
    let mut text = match table.kind {
        TableKind::Counts => subheading(&table.name),
        _ => layout.line(corner, &figures(0)),
    };
    for (place, row) in table.rows.iter().enumerate() {
        let mut label = wrapped(&printable(&row.label), layout.label);
        let last = label.pop().unwrap_or_default();
        text.extend(label.iter().map(|line| format!("{INDENT}{line}\n")));
        let bar = table.text_bar(row, layout.bar).unwrap_or_default();
        text += &layout.line(&format!("{INDENT}{last}"), &format!("{}  {bar}", figures(1 + place)));
        text.extend(row.notes.iter().map(|note| hanging(&INDENT.repeat(3), &printable(note))));
    }
    text
}

/// For each column, its heading and then its cells. Asides are padded, so that the figures before them line up.
fn columns(table: &Table) -> Vec<Vec<String>> {
    let mut columns = Vec::new();
    for (place, heading) in table.columns.iter().enumerate() {
        let cells = || table.rows.iter().map(|row| &row.cells[place]);
        let longest_aside = cells().map(|cell| length(&cell.aside)).max().unwrap_or(0);
        let mut texts = vec![printable(heading)];
        for cell in cells() {
            let mut text = printable(&cell.text);
            if !cell.aside.is_empty() {
                text += &format!(" {:>1$}", format!("({})", cell.aside), longest_aside + 2);
            }
            texts.push(text);
        }
        columns.push(texts);
    }
    columns
}

/// The widths of a table's parts.
struct Layout {
    label: usize,
    /// Each with the gap before it.
    columns: Vec<usize>,
    bar: usize,
}

impl Layout {
    fn of(table: &Table, texts: &[Vec<String>], corner: &str) -> Self {
        let mut columns = Vec::from_iter(texts.iter().map(|texts| width(texts).max(USUAL_COLUMN)));
        let mut longest_label =
            table.rows.iter().map(|row| length(&printable(&row.label))).max().unwrap_or(0);
        if table.kind == TableKind::Counts {
            columns[0] = columns[0].max(USUAL_COUNT);
        } else {
            longest_label = longest_label.max(length(corner).saturating_sub(INDENT.len()));
        }
        if INDENT.len() + longest_label + columns.iter().sum::<usize>() > WIDTH {
            columns = texts.iter().map(|texts| width(texts)).collect();
        }
        let room = (WIDTH - INDENT.len()).saturating_sub(columns.iter().sum());
        let label = longest_label.max(USUAL_LABEL).min(room);
        let bar = BAR_WIDTHS.into_iter().find(|bar| label + GAP + bar <= room).unwrap_or(0);
        Self { label, columns, bar }
    }

    /// A label that is too long for its column gets a line of its own.
    fn line(&self, label: &str, figures: &str) -> String {
        let width = INDENT.len() + self.label;
        let line = if length(label) > width {
            format!("{label}\n{:width$}{figures}", "")
        } else {
            format!("{label:width$}{figures}")
        };
        format!("{}\n", line.trim_end())
    }
}

fn width(column: &[String]) -> usize {
    GAP + column.iter().map(|text| length(text)).max().unwrap_or(0).min(WIDTH)
}

fn length(text: &str) -> usize {
    text.chars().count()
}
