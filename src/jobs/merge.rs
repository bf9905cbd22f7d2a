//! Adds stored reports up. Each goes back into a [`Tally`], so the result is derived just as that of one run is.

mod coverage;
mod runs;

use super::tally::Tally;
use crate::schema::{MAX_RECORDS, Options, Report, Run};
use crate::solver::{Ordering, Settings};

/// A report, and its name for messages.
type Named = (String, Report);

/// The sum of reports on different lists, or on all shards of one. A single report comes back as it is.
pub(crate) fn merge(reports: Vec<Named>) -> Result<Report, String> {
    add_up(reports, false)
}

/// Like [`merge`], but shards may be missing. The result can be merged with them later.
pub(crate) fn merge_partial(reports: Vec<Named>) -> Result<Report, String> {
    add_up(reports, true)
}

fn add_up(mut reports: Vec<Named>, allow_missing: bool) -> Result<Report, String> {
    let first = reports.first().ok_or("there is no report to merge")?;
    let (mut total, mut records) = (checked_tally(first)?, first.1.records);
    for other in &reports[1..] {
        let tally = checked_tally(other)?;
        require_same_settings(first, other)?;
        records += other.1.records;
        if records > MAX_RECORDS {
            return Err(format!("with {}, the reports count more than {MAX_RECORDS} records", other.0));
        }
        total = total.merged(&tally);
    }
    let parts = coverage::combine(&reports, allow_missing || reports.len() == 1)?;
    put_shards_in_order(&mut reports);
    Ok(total.report(match &reports[..] {
        [(_, only)] => only.run.clone(),
        _ => Run { parts, ..runs::combine(&reports) },
    }))
}

/// Gathers the shards at the place of the first, by number, so that the order in which they come plays no part.
fn put_shards_in_order(reports: &mut [Named]) {
    let index = |(_, report): &Named| Some(report.run.parts.first()?.shard.as_ref()?.index);
    let Some(first) = reports.iter().position(|it| index(it).is_some()) else { return };
    reports[first..].sort_by_key(|it| index(it).unwrap_or(u64::MAX));
}

/// The counts behind a report, if all else in it follows from them.
fn checked_tally((name, report): &Named) -> Result<Tally, String> {
    let damaged = |why: String| format!("{name} is damaged: {why}");
    let ordering: Ordering = (report.ordering.join(",").parse())
        .map_err(|error| format!("{name} has an ordering that this ninefold cannot use: {error}"))?;
    report.check_sums().map_err(damaged)?;
    let Options { counts, essential, assume_unique } = report.options;
    let settings = Settings { ordering, counts, essential, assume_unique, ..Settings::default() };
    let tally = Tally::from_report(&settings, report).map_err(damaged)?;
    let again = tally.report(Run::default());
    let agreements = [
        ("schema_version", again.schema_version == report.schema_version),
        ("ordering", again.ordering == report.ordering),
        ("status", again.status == report.status),
        ("grade", again.grade == report.grade),
        ("hardest", again.hardest == report.hardest),
        ("used", again.used == report.used),
        ("essential", again.essential == report.essential),
        ("sweeps", again.sweeps == report.sweeps),
        ("histograms", again.histograms == report.histograms),
        ("percentiles", again.percentiles == report.percentiles),
    ];
    match agreements.iter().find(|(_, agrees)| !agrees) {
        Some((field, _)) => Err(damaged(format!("`{field}` does not agree with the rest"))),
        None => Ok(tally),
    }
}

fn require_same_settings((name, report): &Named, (other_name, other): &Named) -> Result<(), String> {
    if report.ordering != other.ordering {
        let (ours, theirs) = (report.ordering.join(","), other.ordering.join(","));
        return Err(format!("{name} and {other_name} have different orderings: {ours} against {theirs}"));
    }
    let flags = |it: Options| {
        [("--counts", it.counts), ("--essential", it.essential), ("--assume-unique", it.assume_unique)]
    };
    match flags(report.options).into_iter().zip(flags(other.options)).find(|(ours, theirs)| ours != theirs) {
        Some(((flag, is_ours), _)) => Err(format!(
            "{name} and {other_name} have different options: only {} was made with {flag}",
            if is_ours { name } else { other_name }
        )),
        None => Ok(()),
    }
}
