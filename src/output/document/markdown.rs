//! A document as Markdown with tables, as GitHub and GitLab draw it.

use super::cell::Content;
use super::model::{Block, Document, Section, Sentence, Style};
use super::table::Table;
use crate::text::printable;

/// A section whose tables have more rows than this is folded away, so that a comment on a pull request stays short.
const MOST_OPEN_ROWS: usize = 30;
const BAR_WIDTH: usize = 12;

pub(super) fn draw(document: &Document) -> String {
    let mut paragraphs = vec![format!("# {}\n", escape(&document.title))];
    if !document.subject.is_empty() {
        paragraphs.push(format!("{}.\n", escape_start(&document.subject)));
    }
    paragraphs.extend(document.in_full().iter().map(section));
    paragraphs.join("\n")
}

fn section(section: &Section) -> String {
    let mut paragraphs = Vec::new();
    let mut rows = 0;
    for block in section.blocks() {
        match block {
            Block::Sentence(it) => paragraphs.push(sentence(it)),
            Block::Table(it) => {
                rows += it.rows.len();
                paragraphs.push(table(it));
            }
            Block::Gallery(it) => paragraphs.push(table(&it.to_table())),
            Block::Plot(_) => {}
        }
    }
    let mut text = paragraphs.join("\n");
    if rows > MOST_OPEN_ROWS {
        text = format!("<details><summary>{rows} rows</summary>\n\n{text}\n</details>\n");
    }
    heading("##", &section.title) + &text
}

fn heading(level: &str, title: &str) -> String {
    if title.is_empty() { String::new() } else { format!("{level} {}\n\n", escape(title)) }
}

fn sentence(sentence: &Sentence) -> String {
    let whole = sentence.prefix() + &sentence.text;
    match sentence.style {
        Style::Headline(_) => format!("**{}**\n", escape(whole.trim())),
        // Indented, since no text can close such a block as it could a fenced one.
        Style::Code => {
            format!("{}\n\n    {}\n", escape_start(sentence.prefix().trim_end()), printable(&sentence.text))
        }
        Style::Plain | Style::Note => escape_start(&whole) + "\n",
    }
}

fn table(table: &Table) -> String {
    let has_bars = table.rows.iter().any(|row| table.text_bar(row, BAR_WIDTH).is_some());
    let has_notes = table.rows.iter().any(|row| !row.notes.is_empty());
    let line = |label: &str, cells: Vec<String>, bar: String, notes: String| {
        let mut texts = vec![label.to_owned()];
        texts.extend(cells);
        texts.extend(has_bars.then_some(bar));
        texts.extend(has_notes.then_some(notes));
        format!("| {} |\n", Vec::from_iter(texts.iter().map(|it| escape(it))).join(" | "))
    };
    let mut text = heading("###", &table.name);
    text += &line(&table.corner, table.columns.clone(), String::new(), "notes".into());
    text += "|:--|";
    for column in 0..table.columns.len() {
        let is_text = table.rows.iter().any(|row| matches!(row.cells[column].content, Content::Text));
        text += if is_text { ":--|" } else { "--:|" };
    }
    text += &":--|".repeat(usize::from(has_bars) + usize::from(has_notes));
    text.push('\n');
    for row in &table.rows {
        let cells = row.cells.iter().map(|cell| cell.whole_text()).collect();
        let bar = table.text_bar(row, BAR_WIDTH).unwrap_or_default();
        text += &line(&row.label, cells, bar, row.notes.join("; "));
    }
    text
}

/// Text that stays text within a line.
fn escape(text: &str) -> String {
    let mut plain = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => plain += "&lt;",
            '>' => plain += "&gt;",
            '&' => plain += "&amp;",
            // GitHub finds mentions and issue numbers even when they are escaped. An invisible word joiner stops it.
            '@' => plain += "@&#8288;",
            '#' => plain += "\\#&#8288;",
            '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => plain.extend(['\\', character]),
            _ => plain.push(character),
        }
    }
    plain.replace("://", ":&#8288;//").replace("www.", "www&#8288;.")
}

/// Text that stays text at the start of a block, where it could open a list or a rule.
fn escape_start(text: &str) -> String {
    let mut plain = escape(text.trim_start());
    let marker = plain.find(|it: char| !it.is_ascii_digit());
    if let Some(place) = marker.filter(|&place| plain[place..].starts_with(['-', '+', '.', ')'])) {
        plain.insert(place, '\\');
    }
    plain
}
