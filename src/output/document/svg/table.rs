//! A table with its marks, or a shaded matrix.

use super::canvas::{Anchor, BLACK, Canvas, GAP, GRID, LINE, label, widest};
use crate::output::document::axis::Axis;
use crate::output::document::series::colour;
use crate::output::document::table::{Mark, Row, Table, TableKind};

const TRACK: f64 = 300.0;

pub(super) fn draw(canvas: &mut Canvas, table: &Table) {
    let left =
        GAP + widest(table.rows.iter().map(|row| &row.label).chain([&table.corner]).map(|it| label(it)));
    let Some(axis) = table.axis.as_ref().filter(|_| table.kind != TableKind::Matrix) else {
        return matrix(canvas, table, left);
    };
    let x = |value: f64| left + TRACK * axis.place(value);

    // With a mark for each column, each gets a line of its own, which ends in its cell.
    let has_series = table.rows.iter().any(|row| row.marks.len() > 1);
    let lines_of = |row: &Row| -> Vec<Vec<String>> {
        let texts = row.cells.iter().map(|cell| label(&cell.whole_text()));
        if has_series { texts.map(|text| vec![text]).collect() } else { vec![texts.collect()] }
    };
    let headings =
        if has_series { vec![String::new()] } else { table.columns.iter().map(|it| label(it)).collect() };
    let mut ends = Vec::new();
    for (column, heading) in headings.iter().enumerate() {
        let texts = table.rows.iter().flat_map(lines_of).map(|mut line| line.swap_remove(column));
        ends.push(
            ends.last().unwrap_or(&(left + TRACK + GAP)) + GAP + widest(texts.chain([heading.clone()])),
        );
    }
    let write = |canvas: &mut Canvas, texts: &[String], y: f64| {
        texts.iter().zip(&ends).for_each(|(text, &end)| canvas.text([end, y], Anchor::End, text));
    };

    canvas.text([0.0, canvas.height + LINE / 2.0], Anchor::Start, &label(&table.corner));
    write(canvas, &headings, canvas.height + LINE / 2.0);
    canvas.height += LINE;
    let top = canvas.height;
    let (pitch, spacing) = if has_series { (14.0, 8.0) } else { (LINE, 0.0) };
    let row_height = pitch * if has_series { table.columns.len() as f64 } else { 1.0 } + spacing;
    let bottom = top + row_height * table.rows.len() as f64;
    for tick in axis.ticks() {
        canvas.line([x(tick), top], [x(tick), bottom], GRID);
        canvas.text([x(tick), bottom + LINE / 2.0], Anchor::Middle, &axis.label(tick));
    }
    if let Some([from, to]) = axis.band {
        canvas.rectangle(
            [x(from) - 0.5, top],
            [x(to) - x(from) + 1.0, bottom - top],
            BLACK,
            if from < to { 0.1 } else { 0.6 },
        );
    }
    canvas.line([0.0, top], [ends[ends.len() - 1], top], BLACK);
    for row in &table.rows {
        canvas.text([0.0, canvas.height + row_height / 2.0], Anchor::Start, &label(&row.label));
        for (place, texts) in lines_of(row).iter().enumerate() {
            let y = canvas.height + spacing / 2.0 + pitch * (place as f64 + 0.5);
            write(canvas, texts, y);
            row.marks.get(place).into_iter().for_each(|it| mark(canvas, it, (axis, &x, y), colour(place)));
        }
        canvas.height += row_height;
    }
    canvas.height += if axis.show.is_some() { LINE + 4.0 } else { 4.0 };
    if has_series {
        canvas.legend(table.columns.iter(), |canvas, place, [x, y]| {
            canvas.rectangle([x + 10.0, y - 5.0], [12.0, 10.0], colour(place), 1.0)
        });
    }
    canvas.small_print(&table.legend);
    canvas.small_print(if axis.is_logarithmic { "The scale is logarithmic." } else { "" });
}

fn mark(canvas: &mut Canvas, mark: &Mark, (axis, x, y): (&Axis, &dyn Fn(f64) -> f64, f64), colour: &str) {
    let bar = |canvas: &mut Canvas, from: f64, to: f64| {
        canvas.rectangle([x(from), y - 5.5], [x(to) - x(from), 11.0], colour, 1.0)
    };
    let whisker =
        |canvas: &mut Canvas, from: f64, to: f64| canvas.stroke([x(from), y], [x(to), y], BLACK, 1.5, "none");
    let middle =
        |canvas: &mut Canvas, at: f64| canvas.stroke([x(at), y - 6.0], [x(at), y + 6.0], BLACK, 1.5, "none");
    match *mark {
        Mark::Bar(value) => bar(canvas, axis.low, value),
        Mark::EstimatedBar(it) => {
            bar(canvas, axis.low, it.value);
            whisker(canvas, it.low, it.high);
        }
        Mark::Quartiles([least, lower, median, upper, greatest]) => {
            whisker(canvas, least, greatest);
            bar(canvas, lower, upper);
            middle(canvas, median);
        }
        Mark::Samples(ref values, summary) => {
            for (value, height) in Mark::scattered(values) {
                canvas.dot([x(value), y + 12.0 * (height - 0.5)], 1.5, colour);
            }
            if let Some(it) = summary {
                whisker(canvas, it.low, it.high);
                middle(canvas, it.value);
            }
        }
    }
}

fn matrix(canvas: &mut Canvas, table: &Table, left: f64) {
    let headings = Vec::from_iter(table.columns.iter().map(|it| label(it)));
    let width = 6.0 + widest(table.rows.iter().flat_map(|row| &row.cells).map(|it| &it.text)).max(LINE);
    let tallest = widest(&headings);
    let middle = |column: usize| left + width * (column as f64 + 0.5);
    canvas.height += if tallest > width { tallest + 4.0 } else { LINE };
    canvas.text([0.0, canvas.height - LINE / 2.0], Anchor::Start, &label(&table.corner));
    for (column, heading) in headings.iter().enumerate() {
        if tallest > width {
            canvas.upright_text([middle(column), canvas.height - 4.0], Anchor::Start, heading);
        } else {
            canvas.text([middle(column), canvas.height - LINE / 2.0], Anchor::Middle, heading);
        }
    }
    canvas.line([0.0, canvas.height], [left + width * headings.len() as f64, canvas.height], BLACK);
    for row in &table.rows {
        let y = canvas.height + LINE / 2.0;
        canvas.text([0.0, y], Anchor::Start, &label(&row.label));
        for (column, cell) in row.cells.iter().enumerate() {
            let Some(heat) = row.heat(cell) else { continue };
            canvas.rectangle([middle(column) - width / 2.0, canvas.height], [width, LINE], colour(0), heat);
            canvas.text([middle(column), y], Anchor::Middle, &cell.text);
        }
        canvas.height += LINE;
    }
    canvas.small_print("Shades compare within a row.");
}
