//! The measured figures of a comparison, as cells.

use crate::output::document::TableCell;
use crate::schema::Estimate;
use crate::text::rounded;

pub(super) const UNTIMED: &str = "too few puzzles to tell";

pub(super) fn time_ratio(ratio: Option<Estimate>) -> TableCell {
    TableCell::factor(ratio, rounded)
}

pub(super) fn correlation(estimate: Option<Estimate>) -> TableCell {
    TableCell::estimate(estimate, |it| format!("{it:.3}"))
}

pub(super) fn sweeps(mean: Option<f64>) -> TableCell {
    TableCell::real(mean, |it| format!("{it:.2}"))
}
