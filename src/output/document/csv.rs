//! A document as one tidy table, with a line for each cell and each sentence.
//!
//! `value`, `low` and `high` hold only numbers, so that programs read those columns as numbers.

use super::cell::{Content, Number};
use super::model::{Block, Document};
use super::table::Table;
use crate::output::records::TextFormat;
use crate::schema::Value;

const HEADER: [&str; 8] = ["section", "table", "row", "column", "value", "low", "high", "text"];

pub(super) fn draw(document: &Document) -> String {
    let mut out = TextFormat::Csv.header(HEADER);
    if !document.subject.is_empty() {
        write_line(&mut out, [&document.title, "", "", ""], None, &document.subject);
    }
    for section in document.in_full() {
        let title = if section.title.is_empty() { &document.title } else { &section.title };
        for block in section.blocks().filter(|block| !block.is_note()) {
            match block {
                Block::Sentence(it) => write_line(&mut out, [title, "", &it.label, ""], it.number, &it.text),
                Block::Table(it) => write_table(&mut out, title, it),
                Block::Gallery(it) => write_table(&mut out, title, &it.to_table()),
                Block::Plot(_) => {}
            }
        }
    }
    String::from_utf8(out).expect("only text was written")
}

fn write_table(out: &mut Vec<u8>, section: &str, table: &Table) {
    for row in &table.rows {
        let mut write = |column: &str, number, text: &str| {
            write_line(out, [section, &table.name, &row.label, column], number, text);
        };
        for (column, cell) in table.columns.iter().zip(&row.cells) {
            match cell.content {
                Content::Unknown => write(column, None, ""),
                Content::Text => write(column, None, &cell.text),
                Content::Number(number) => write(column, Some(number), ""),
            }
            if let Some(Number::Part(_, share)) = cell.number() {
                write(&format!("{column} share"), Some(Number::Real(share)), "");
            }
        }
        if !row.notes.is_empty() {
            write("notes", None, &row.notes.join("; "));
        }
    }
}

/// `keys` are the section, the table, the row and the column.
fn write_line(out: &mut Vec<u8>, keys: [&str; 4], number: Option<Number>, text: &str) {
    let real = |value: f64| if value.is_finite() { value.to_string() } else { String::new() };
    let figures = match number {
        None => Default::default(),
        Some(Number::Count(count) | Number::Part(count, _)) => {
            [count.to_string(), String::new(), String::new()]
        }
        Some(Number::Real(value)) => [real(value), String::new(), String::new()],
        Some(Number::Estimate(it)) => [it.value, it.low, it.high].map(real),
    };
    let fields = keys.into_iter().chain(figures.iter().map(String::as_str)).chain([text]);
    // This writer keeps a spreadsheet from taking text for a formula, and leaves numbers as they are.
    TextFormat::Csv.write_line(HEADER.into_iter().zip(fields.map(Value::Text)), out);
}
