//! A table on a page.
//!
//! On a phone, cells wrap and marks move under their rows. What is still too wide scrolls, and the labels stay.

use maud::{Markup, html};

use super::marks;
use crate::output::document::cell::{Number, TableCell};
use crate::output::document::table::{Row, Table, TableKind};
use crate::output::html::page::joined;

/// Rough sizes in pixels, as `style.css` makes them in a wide font. They only choose between layouts.
const CHARACTER: usize = 8;
const PADDING: usize = 14;
const SHORTEST_TRACK: usize = 100;
const PHONE: usize = 343;
const HALF_PAGE: usize = 500;
const MATRIX_CHARACTER: usize = 7;
const NARROWEST_MATRIX_COLUMN: usize = 24;
/// The page, less the room for labels.
const MATRIX_ROOM: usize = 860;

pub(super) fn is_narrow(table: &Table) -> bool {
    table.kind == TableKind::Counts || table.kind == TableKind::Plain && width(table) <= HALF_PAGE + 60
}

/// Without wrapping, and without marks.
fn width(table: &Table) -> usize {
    let labels = longest(table, &|row| row.label.clone());
    let column = |(place, heading): (usize, &String)| {
        longest(table, &|row| row.cells[place].whole_text()).max(heading.chars().count())
    };
    let characters = labels + table.columns.iter().enumerate().map(column).sum::<usize>();
    CHARACTER * characters + PADDING * table.columns.len()
}

fn longest(table: &Table, text: &dyn Fn(&Row) -> String) -> usize {
    table.rows.iter().map(|row| text(row).chars().count()).max().unwrap_or(0)
}

pub(super) fn draw(table: &Table) -> Markup {
    if table.kind == TableKind::Matrix {
        return matrix(table);
    }
    let axis = table.axis.as_ref();
    let has_ticks = axis.is_some_and(|it| it.show.is_some());
    let has_legend = table.rows.iter().any(|row| row.marks.len() > 1);
    // The style sheet moves the marks under the rows once the table has less room than its class says.
    let class = match width(table) + SHORTEST_TRACK {
        _ if axis.is_none() => None,
        ..=PHONE if !has_ticks => Some("charted"),
        _ => Some("charted roomy"),
    };
    html! {
        div.scroll {
            table class=[class] style=[has_legend.then(|| format!("--marks:{}", table.columns.len()))] {
                thead {
                    tr.ticked[has_ticks] {
                        th scope="col" { (table.corner) }
                        @for (place, heading) in table.columns.iter().enumerate() {
                            th scope="col" {
                                @if has_legend { i.swatch style=(marks::colour(place)) {} }
                                (heading)
                            }
                        }
                        @if let Some(axis) = axis { td.chart { (marks::ticks(axis)) } }
                    }
                }
                tbody {
                    @for row in &table.rows {
                        tr {
                            th scope="row" { (row.label) }
                            @for it in &row.cells { td { (cell(it)) } }
                            @if let Some(axis) = axis { td.chart { (marks::draw(&row.marks, axis)) } }
                        }
                        @for note in &row.notes {
                            tr.note { td colspan=(1 + row.cells.len()) { div { (note) } } }
                        }
                    }
                }
            }
        }
        @if axis.is_some_and(|it| it.is_logarithmic) { p.muted { "The scale is logarithmic." } }
    }
}

fn cell(cell: &TableCell) -> Markup {
    html! { (cell.text) @if !cell.aside.is_empty() { " " small { "(" (cell.aside) ")" } } }
}

/// A matrix that is too wide for a desktop goes on in further tables, each with only the rows that have counts in it.
fn matrix(table: &Table) -> Markup {
    let width = |place: usize| {
        NARROWEST_MATRIX_COLUMN
            .max(MATRIX_CHARACTER * (1 + longest(table, &|row| row.cells[place].text.clone())))
    };
    let widths = Vec::from_iter((0..table.columns.len()).map(width));
    let headings: usize = table.columns.iter().map(|it| it.chars().count()).sum();
    let are_upright = MATRIX_CHARACTER * headings > PHONE / 2;
    joined(table.split(&widths, MATRIX_ROOM).iter().map(|part| {
        html! {
            div.scroll {
                table.matrix {
                    thead {
                        tr {
                            th scope="col" { (part.corner) }
                            @for heading in &part.columns {
                                th scope="col" { span.upright[are_upright && heading.len() > 3] { (heading) } }
                            }
                        }
                    }
                    tbody {
                        @for (row, whole_row) in part.rows.iter().zip(&table.rows) {
                            @if largest(row) > 0 {
                                tr {
                                    th scope="row" { (row.label) }
                                    @for it in &row.cells { (shaded(it, largest(whole_row))) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }))
}

/// Shades compare within a row, so that a rare row shows its shape too.
fn shaded(cell: &TableCell, largest: u64) -> Markup {
    // Beyond half strength, the text on the shade would be hard to read.
    let heat = 6.0 + 44.0 * count(cell) as f64 / largest as f64;
    html! { @if count(cell) == 0 { td {} } @else { td style=(format!("--heat:{heat:.0}%")) { (cell.text) } } }
}

fn largest(row: &Row) -> u64 {
    row.cells.iter().map(count).max().unwrap_or(0)
}

fn count(cell: &TableCell) -> u64 {
    if let Some(Number::Count(count)) = cell.number() { count } else { 0 }
}
