//! Tables. Most charts are tables too, with a mark beside each row, so their figures are always at hand.

use std::ops::Range;

use super::axis::Axis;
use super::cell::{Number, TableCell};
use crate::schema::Estimate;

/// Which formats show a block or a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    Always,
    /// A detail, which the terminal leaves out.
    InFull,
    /// Only in the terminal, where it sums up details.
    InBrief,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// It tells the tables of one section apart, and may be empty.
    pub name: String,
    /// The heading above the rows' labels.
    pub corner: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub kind: TableKind,
    /// The scale of the rows' marks. Without it, they are not drawn.
    pub axis: Option<Axis>,
    /// How to read the marks, for the formats that draw them all. It may be empty.
    pub legend: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    Plain,
    /// A count and a share in each row, which a terminal shows without headings.
    Counts,
    /// A count for each row and column, which a page shades.
    Matrix,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub label: String,
    /// One for each column.
    pub cells: Vec<TableCell>,
    /// Remarks that are too long for a cell.
    pub notes: Vec<String>,
    /// None, one for the row, or one for each column.
    pub marks: Vec<Mark>,
    pub shown: Shown,
}

/// A small chart beside a row, in the units of the table's axis.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Bar(f64),
    /// A bar, with a line for the interval.
    EstimatedBar(Estimate),
    /// The least value, the three quartiles and the greatest.
    Quartiles([f64; 5]),
    /// A dot for each sample, and a line at the value that sums them up.
    Samples(Vec<f64>, Option<Estimate>),
}

impl Mark {
    /// Samples as dots, each with a height from 0 to 1. Of very many, only some are taken.
    pub(super) fn scattered(values: &[f64]) -> impl Iterator<Item = (f64, f64)> {
        const MOST_DOTS: usize = 500;
        let taken = values.iter().step_by(values.len().div_ceil(MOST_DOTS).max(1));
        // Steps of the golden ratio keep neighbours apart.
        taken.enumerate().map(|(count, &value)| (value, (0.5 + 0.618 * count as f64).fract()))
    }

    /// A value and its interval, on an axis that need not start at zero.
    pub(crate) fn interval(estimate: Estimate) -> Self {
        Self::Samples(Vec::new(), Some(estimate))
    }
}

impl Table {
    pub(crate) fn new(corner: &str, columns: &[&str]) -> Self {
        Self {
            name: String::new(),
            corner: corner.into(),
            columns: columns.iter().map(|&it| it.into()).collect(),
            rows: Vec::new(),
            kind: TableKind::Plain,
            axis: None,
            legend: String::new(),
        }
    }

    /// A bar chart or a histogram. `unit` names what is counted, and the shares are of `total`.
    pub(crate) fn bars(corner: &str, unit: &str, counts: &[(String, u64)], total: u64) -> Self {
        let mut table = Self { kind: TableKind::Counts, ..Self::new(corner, &[unit, "share"]) };
        for (label, count) in counts {
            let cells = vec![TableCell::count(*count), TableCell::share(*count, total)];
            table.add(Row::new(label, cells).marked(Mark::Bar(*count as f64)));
        }
        let largest = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
        table.on(Axis::up_to(largest as f64))
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn on(self, axis: Axis) -> Self {
        Self { axis: Some(axis), ..self }
    }

    pub(crate) fn add(&mut self, row: Row) {
        debug_assert_eq!(row.cells.len(), self.columns.len());
        self.rows.push(row);
    }

    /// Leaves out the columns that hold nothing but dashes.
    pub(crate) fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.cells[column].text == TableCell::UNKNOWN) {
                self = self.without_column(column);
            }
        }
        self
    }

    pub(crate) fn without_column(mut self, column: usize) -> Self {
        self.columns.remove(column);
        for row in &mut self.rows {
            row.cells.remove(column);
        }
        self
    }

    /// Cuts a table that is wider than `room` into several, each with the labels and some of the columns.
    pub(super) fn split(&self, widths: &[usize], room: usize) -> Vec<Self> {
        let mut tables = Vec::new();
        let mut start = 0;
        for column in 1..widths.len() {
            if widths[start..=column].iter().sum::<usize>() > room {
                tables.push(self.with_columns(start..column));
                start = column;
            }
        }
        tables.push(self.with_columns(start..widths.len()));
        tables
    }

    fn with_columns(&self, columns: Range<usize>) -> Self {
        let mut table = Self { columns: self.columns[columns.clone()].to_vec(), ..self.clone() };
        for row in &mut table.rows {
            row.cells = row.cells[columns.clone()].to_vec();
            // The notes stand once, under the last part.
            if columns.end < self.columns.len() {
                row.notes.clear();
            }
        }
        table
    }

    /// The row's one bar in block characters, at most `width` of them. Any length above zero is visible.
    pub(super) fn text_bar(&self, row: &Row, width: usize) -> Option<String> {
        const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        let [Mark::Bar(value) | Mark::EstimatedBar(Estimate { value, .. })] = row.marks[..] else {
            return None;
        };
        let eighths = (self.axis.as_ref()?.place(value) * (8 * width) as f64).ceil() as usize;
        Some("█".repeat(eighths / 8) + ENDS[eighths % 8])
    }
}

impl Row {
    pub(crate) fn new(label: &str, cells: Vec<TableCell>) -> Self {
        Self { label: label.into(), cells, notes: Vec::new(), marks: Vec::new(), shown: Shown::Always }
    }

    /// How strongly a cell of a matrix is shaded, unless it is zero. Shades compare within a row, so that a rare row shows
    /// its shape too. Beyond half strength, the text on them would be hard to read.
    pub(super) fn heat(&self, cell: &TableCell) -> Option<f64> {
        let count = |cell: &TableCell| if let Some(Number::Count(count)) = cell.number() { count } else { 0 };
        let largest = self.cells.iter().map(count).max()?;
        (count(cell) > 0).then(|| 0.06 + 0.44 * count(cell) as f64 / largest as f64)
    }

    pub(crate) fn marked(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    pub(crate) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}
