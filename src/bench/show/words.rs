//! A benchmark's figures and names in words.

use crate::bench::stored::{Case, Context, SolverFailure, Timing};
use crate::input::spoken_name;
use crate::output::document::TableCell;

use crate::schema::Estimate;
use crate::text::{counted, rounded};

/// About three significant digits, in a few characters whatever the size.
pub(super) fn number(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        size if !size.is_finite() => TableCell::UNKNOWN.into(),
        0.0 => "0".into(),
        ..0.001 | 1e9.. => format!("{value:.2e}"),
        size @ 999_500.0.. => format!("{sign}{}M", rounded(size / 1e6)),
        size @ 10_000.0.. => format!("{sign}{}k", rounded(size / 1e3)),
        size => format!("{sign}{}", rounded(size)),
    }
}

/// A ratio of 1.032 as `+3.2%`.
pub(super) fn change(ratio: f64) -> String {
    match 100.0 * (ratio - 1.0) {
        percent if !percent.is_finite() => TableCell::UNKNOWN.into(),
        percent if percent.abs() >= 1e5 => format!("{percent:+.1e}%"),
        percent => format!("{percent:+.1}%"),
    }
}

/// A ratio as a change. The number behind the cell agrees with its text: 0.032 for `+3.2%`.
pub(super) fn change_cell(ratio: Option<Estimate>) -> TableCell {
    let less_one = |it: Estimate| Estimate { value: it.value - 1.0, low: it.low - 1.0, high: it.high - 1.0 };
    TableCell::estimate(ratio.map(less_one), |growth| change(1.0 + growth))
}

/// A share of 0.05 as `5%`.
pub(super) fn threshold(share: f64) -> String {
    let text = number(100.0 * share);
    let has_decimals = text.contains('.') && !text.contains('e');
    format!("{}%", if has_decimals { text.trim_end_matches('0').trim_end_matches('.') } else { &text })
}

pub(super) fn share(part: f64) -> String {
    if (0.0..=1.0).contains(&part) { format!("{:.1}%", 100.0 * part) } else { TableCell::UNKNOWN.into() }
}

pub(super) fn speed(timing: Option<&Timing>) -> TableCell {
    TableCell::estimate(timing.and_then(|it| it.puzzles_per_second), number)
}

pub(super) fn case_name(case: &Case) -> String {
    let assumption = if case.assume_unique { " (assume-unique)" } else { "" };
    format!("{}: {}{assumption}", spoken_name(&case.list.name), case.work)
}

pub(super) fn fault_kind(fault: &SolverFailure) -> String {
    fault.kind.name().replace('-', " ")
}

pub(super) fn fault(fault: &SolverFailure) -> String {
    format!("{}: {}", fault_kind(fault), fault.detail)
}

/// All that must be equal for two times to be comparable.
pub(super) fn machine(context: &Context) -> String {
    let Context { cpu, system, backend, threads, .. } = context;
    format!("{cpu}, {system}, {backend}, {}", counted(*threads as u64, "thread"))
}
