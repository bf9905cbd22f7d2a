//! A table on a page.
//!
//! Where room is short, cells wrap and marks move under their rows. A table that is still too wide scrolls, and its
//! labels stay in view.

use maud::{Markup, html};

use super::marks;
use crate::output::document::cell::TableCell;
use crate::output::document::table::{Row, Table, TableKind};
use crate::output::html::page::joined;

/// Rough sizes in pixels, as `style.css` makes them in a wide font. They only choose between layouts.
const CHARACTER: f64 = 7.5;
const PADDING: f64 = 14.0;
const SHORTEST_TRACK: f64 = 80.0;
const SHORTEST_TRACK_WITH_TICKS: f64 = 240.0;
const HALF_PAGE: f64 = 500.0;
const MATRIX_CHARACTER: usize = 7;
const NARROWEST_MATRIX_COLUMN: usize = 24;
/// The page, less the room for labels.
const MATRIX_ROOM: usize = 900;
/// With more characters in all its headings, a matrix stands them upright.
const MOST_LEVEL_CHARACTERS: usize = 24;

/// Whether it fits one of the page's two columns.
pub(super) fn is_narrow(table: &Table) -> bool {
    match table.kind {
        TableKind::Counts => true,
        TableKind::Plain => width(table) <= HALF_PAGE,
        TableKind::Matrix => false,
    }
}

/// What it needs to have each row on one line, with the marks beside it.
fn width(table: &Table) -> f64 {
    let mut characters = longest(table, &|row| row.label.clone()).max(table.corner.chars().count());
    for (place, heading) in table.columns.iter().enumerate() {
        characters += longest(table, &|row| row.cells[place].whole_text()).max(heading.chars().count());
    }
    let track = match &table.axis {
        Some(axis) if axis.show.is_some() => SHORTEST_TRACK_WITH_TICKS,
        Some(_) => SHORTEST_TRACK,
        None => 0.0,
    };
    let swatches = if has_colours(table) { table.columns.len() } else { 0 };
    CHARACTER * characters as f64 + PADDING * (table.columns.len() + swatches) as f64 + track
}

/// Whether each column has a mark of its own, in a colour that its heading shows.
fn has_colours(table: &Table) -> bool {
    table.rows.iter().any(|row| row.marks.len() > 1)
}

fn longest(table: &Table, text: &dyn Fn(&Row) -> String) -> usize {
    table.rows.iter().map(|row| text(row).chars().count()).max().unwrap_or(0)
}

pub(super) fn draw(table: &Table) -> Markup {
    if table.kind == TableKind::Matrix {
        return html! { (matrix(table)) p.legend { "Shades compare within a row." } };
    }
    let axis = table.axis.as_ref();
    let has_ticks = axis.is_some_and(|it| it.show.is_some());
    let has_colours = has_colours(table);
    // The style sheet moves the marks under the rows in a frame that is narrower than 30em. A container query takes no
    // variables, so the frame's font size makes 30em the width that this table needs.
    let frame = axis.map(|_| format!("font-size:{:.1}px", width(table) / 30.0));
    html! {
        div.scroll style=[frame] {
            table class=[axis.map(|_| "charted")] style=[has_colours.then(|| format!("--marks:{};--track:.35rem", table.columns.len()))] {
                thead {
                    tr.ticked[has_ticks] {
                        th scope="col" { (table.corner) }
                        @for (place, heading) in table.columns.iter().enumerate() {
                            th scope="col" {
                                @if has_colours { i.swatch style=(marks::colour(place)) {} }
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
        @if !table.legend.is_empty() { p.legend { (table.legend) } }
        @if axis.is_some_and(|it| it.is_logarithmic) { p.legend { "The scale is logarithmic." } }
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
    let are_upright = headings > MOST_LEVEL_CHARACTERS;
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
                            @if row.cells.iter().any(|it| whole_row.heat(it).is_some()) {
                                tr {
                                    th scope="row" { (row.label) }
                                    @for it in &row.cells { (shaded(it, whole_row.heat(it))) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }))
}

fn shaded(cell: &TableCell, heat: Option<f64>) -> Markup {
    html! { @if let Some(heat) = heat { td style=(format!("--heat:{:.0}%", 100.0 * heat)) { (cell.text) } } @else { td {} } }
}
