//! Views of the hardest technique that several reports share.

use indexmap::IndexMap;

use crate::output::document::{Axis, Row, Table, TableCell, TableKind};
use crate::schema::{Counts, Report};

pub(super) const HARDEST_NOTE: &str = "Puzzles by the last technique of the ordering that they use.";
pub(super) const PROGRESS_NOTE: &str =
    "The share of all puzzles that the ordering solves if it ends at each technique.";

/// The puzzles that are solved if the ordering ends at each technique.
pub(super) fn solved_by_each(report: &Report) -> Vec<(String, u64)> {
    // Full grids are solved before any technique.
    let mut solved = report.solved().saturating_sub(report.hardest.values().sum());
    let mut steps = Vec::new();
    for (technique, count) in &report.hardest {
        solved += count;
        steps.push((technique.clone(), solved));
    }
    steps
}

/// [`solved_by_each`] as bars, on which all puzzles would be the full length.
pub(super) fn progress(report: &Report) -> Table {
    let puzzles = report.puzzles();
    let steps = if puzzles == 0 { Vec::new() } else { solved_by_each(report) };
    Table::bars("up to", "solved", &steps, puzzles).on(Axis::up_to(puzzles as f64))
}

/// Counts by row and column. Rows without any are left out.
pub(super) fn matrix(corner: &str, columns: &[&str], rows: &IndexMap<String, Counts>) -> Table {
    let mut table = Table { kind: TableKind::Matrix, ..Table::new(corner, columns) };
    for (label, counts) in rows.iter().filter(|(_, counts)| counts.values().any(|&count| count > 0)) {
        let cell = |column: &&str| TableCell::count(counts.get(*column).copied().unwrap_or(0));
        table.add(Row::new(label, columns.iter().map(cell).collect()));
    }
    table
}
