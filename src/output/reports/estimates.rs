//! The measured figures of reports, as cells.

use crate::output::document::{Content, Number, TableCell};
use crate::schema::Estimate;
use crate::text::rounded;

pub(super) const UNTIMED: &str = "too few puzzles to tell";

/// Such as `42.6% (41.2 to 44.0)`, with Wilson's interval rounded outwards.
pub(super) fn share(part: u64, total: u64) -> TableCell {
    let plain = TableCell::share(part, total);
    let Some(it) = Estimate::share(part, total, Estimate::Z) else { return plain };
    let aside = format!("{:.1} to {:.1}", (1e3 * it.low).floor() / 10.0, (1e3 * it.high).ceil() / 10.0);
    TableCell { aside, content: Content::Number(Number::Estimate(it)), ..plain }
}

/// A mean, with enough decimals to tell it from another.
pub(super) fn mean(value: f64) -> String {
    if value.abs() < 100.0 { format!("{value:.2}") } else { format!("{value:.1}") }
}

pub(super) fn signed_mean(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, mean(value))
}

pub(super) fn time_ratio(ratio: Option<Estimate>) -> TableCell {
    TableCell::factor(ratio, rounded)
}

pub(super) fn correlation(estimate: Option<Estimate>) -> TableCell {
    TableCell::estimate(estimate, |it| format!("{it:.3}"))
}

pub(super) fn sweeps(mean: Option<f64>) -> TableCell {
    TableCell::real(mean, |it| format!("{it:.2}"))
}
