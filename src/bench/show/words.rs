//! Figures and names as plain text.

use crate::bench::stored::{Case, Context, FailureKind, SolverFailure, Timing};
use crate::input::spoken_name;
use crate::output::reports::comparison::rounded;
use crate::schema::Estimate;
use crate::text::counted;

pub(super) const UNKNOWN: &str = "-";
pub(super) const UNOPTIMISED: &str = "Warning: this is a debug build, so its times mean little.";

/// About three significant digits, in a few characters whatever the size.
pub(super) fn number(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        size if !size.is_finite() => UNKNOWN.into(),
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
        percent if !percent.is_finite() => UNKNOWN.into(),
        percent if percent.abs() >= 1e5 => format!("{percent:+.1e}%"),
        percent => format!("{percent:+.1}%"),
    }
}

/// A share of 0.05 as `5%`.
pub(super) fn threshold(share: f64) -> String {
    let text = number(100.0 * share);
    let has_decimals = text.contains('.') && !text.contains('e');
    format!("{}%", if has_decimals { text.trim_end_matches('0').trim_end_matches('.') } else { &text })
}

pub(super) fn share(part: f64) -> String {
    if (0.0..=1.0).contains(&part) { format!("{:.1}%", 100.0 * part) } else { UNKNOWN.into() }
}

pub(super) fn or_unknown(text: Option<String>) -> String {
    text.unwrap_or_else(|| UNKNOWN.into())
}

pub(super) fn with_interval(estimate: Option<Estimate>, show: fn(f64) -> String) -> String {
    or_unknown(estimate.map(|it| format!("{} ({} to {})", show(it.value), show(it.low), show(it.high))))
}

pub(super) fn factor(estimate: Option<Estimate>) -> String {
    or_unknown(estimate.map(|it| format!("×{}", with_interval(Some(it), number))))
}

pub(super) fn speed(timing: Option<&Timing>) -> String {
    with_interval(timing.and_then(|it| it.puzzles_per_second), number)
}

pub(super) fn microseconds(timing: Option<&Timing>) -> String {
    or_unknown(timing.and_then(|it| it.puzzles_per_second).map(|speed| number(1e6 / speed.value)))
}

pub(super) fn startup(timing: Option<&Timing>) -> String {
    or_unknown(timing.map(|it| format!("{} ms", number(1e3 * it.startup_seconds))))
}

pub(super) fn case_name(case: &Case) -> String {
    let assumption = if case.assume_unique { " (assume-unique)" } else { "" };
    format!("{}: {}{assumption}", spoken_name(&case.list.name), case.work)
}

pub(super) fn fault_kind(fault: &SolverFailure) -> &'static str {
    match fault.kind {
        FailureKind::Crash => "crash",
        FailureKind::Hang => "hang",
        FailureKind::WrongAnswer => "wrong answer",
        FailureKind::MissingAnswer => "missing answer",
    }
}

pub(super) fn fault(fault: &SolverFailure) -> String {
    format!("{}: {}", fault_kind(fault), fault.detail)
}

/// What makes times comparable.
pub(super) fn machine(context: &Context) -> String {
    let Context { cpu, system, backend, threads, .. } = context;
    format!("{cpu}, {system}, {backend}, {}", counted(*threads as u64, "thread"))
}

pub(super) fn context_lines(context: &Context) -> [String; 2] {
    let Context { version, compiler, date, seed, .. } = context;
    let label = context.label.as_ref().map_or(String::new(), |label| format!("{label}: "));
    [
        format!("{label}ninefold {version}, {compiler}, {date}, seed {seed}"),
        format!("{} on {}", machine(context), counted(context.cores as u64, "core")),
    ]
}
