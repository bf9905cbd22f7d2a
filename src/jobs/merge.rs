//! Adds stored reports up. Each is turned back into a [`Tally`], so the sum is worked out just as the report of one
//! run is.

mod coverage;
mod named;
mod runs;

use std::path::PathBuf;

use named::{Named, damaged, mismatch};

use crate::error::{Error, ErrorKind, Message};
use crate::input::{Input, read_json_file};
use crate::schema::{Damage, MAX_RECORDS, Options, Report, RunInfo};
use crate::solver::grid::Position;
use crate::solver::technique::rule::{Removals, Rule};
use crate::solver::{Ordering, Settings, Technique};
use crate::tally::Tally;

/// A larger file is more likely a list or its records than a report, and would fill the memory.
const MAX_REPORT_BYTES: u64 = 1 << 30;

/// The job of `ninefold merge`: adds up reports on different lists, or on the shards of one.
///
/// ```
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Merge, Pipeline};
/// use ninefold::{Classifier, Puzzle};
///
/// let (job, pipeline) = (Classify::new(Classifier::default()), Pipeline::new(None)?);
/// let report = |seed| job.run(&pipeline, List::from_puzzles(&[Puzzle::random_minimal(seed)]), &mut ());
/// let sum = Merge::default().run(vec![("first".into(), report(1)?), ("second".into(), report(2)?)])?;
/// assert_eq!(sum.puzzles(), 2);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Merge {
    /// Shards may be missing. The result can be merged with them later.
    pub partial: bool,
    /// Counts each of several lists with the same content, as one run does. Otherwise they are refused as a likely
    /// mistake.
    pub count_repeats: bool,
}

impl Merge {
    /// The sum of reports, each with a name for messages. A single report comes back as it is.
    ///
    /// # Errors
    ///
    /// A report is damaged, their options differ, or they count something twice or leave a shard out.
    pub fn run(&self, mut reports: Vec<(String, Report)>) -> Result<Report, Error> {
        let first =
            reports.first().ok_or_else(|| ErrorKind::Request.because("there is no report to merge"))?;
        let mut total = checked_tally(first)?;
        let mut records = first.1.records;
        for other in &reports[1..] {
            let tally = checked_tally(other)?;
            require_same_settings(first, other)?;
            records += other.1.records;
            if records > MAX_RECORDS {
                return Err(mismatch(format!(
                    "with {}, the reports count more than {MAX_RECORDS} records",
                    other.0
                )));
            }
            total = total.merged(&tally);
        }
        let parts = coverage::combine(
            &reports,
            coverage::Allowed {
                missing_shards: self.partial || reports.len() == 1,
                repeats: self.count_repeats,
            },
        )?;
        put_shards_in_order(&mut reports);
        Ok(total.report(match &reports[..] {
            [(_, only)] => only.run.clone(),
            _ => RunInfo { parts, ..runs::combine(&reports) },
        }))
    }
}

impl Report {
    /// The report in a JSON file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`from_json`](Self::from_json) refuses it.
    pub fn read(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::read_input(&Input::File(path.into()))
    }

    /// The same for a file or standard input.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_input(input: &Input) -> Result<Self, Error> {
        Self::from_json(&input.to_string(), &read_json_file(input, MAX_REPORT_BYTES, "a report")?)
    }
}

/// Moves all shards to where the first one is, sorted by number, so that the order in which they were given plays no
/// part.
fn put_shards_in_order(reports: &mut [Named]) {
    let index = |(_, report): &Named| Some(report.run.parts.first()?.shard.as_ref()?.index);
    let Some(first) = reports.iter().position(|it| index(it).is_some()) else { return };
    reports[first..].sort_by_key(|it| index(it).unwrap_or(u64::MAX));
}

/// The counts behind a report. It is refused as damaged unless those counts give the same report again.
fn checked_tally((name, report): &Named) -> Result<Tally, Error> {
    let damaged = |why: Damage| damaged(name, why);
    let ordering = Ordering::parse_with(&report.ordering.join(","), &rules_of(report)).map_err(|error| {
        ErrorKind::Input.because(format!("{name} has an ordering that this ninefold cannot use: {error}"))
    })?;
    report.check_sums().map_err(damaged)?;
    let Options { counts, essential, assume_unique, .. } = report.options;
    let settings = Settings { ordering, counts, essential, assume_unique, ..Settings::default() };
    let tally = Tally::from_report(&settings, report).map_err(damaged)?;
    let again = tally.report(RunInfo::default());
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
        ("by", again.by == report.by && tally.agrees_with_its_groups()),
    ];
    match agreements.iter().find(|(_, agrees)| !agrees) {
        Some((field, _)) => Err(damaged(Damage::Disagrees(field))),
        None => Ok(tally),
    }
}

/// Stands in for a rule that a report was made with. Only its name and grade are needed.
struct StoredRule;

impl Rule for StoredRule {
    fn find(&self, _: &Position, _: &mut Removals) -> Result<(), Error> {
        Err(ErrorKind::Rule.because("a report does not hold its rules"))
    }
}

fn rules_of(report: &Report) -> Vec<Technique> {
    let grades = report.options.others.get(Options::RULES).and_then(|it| it.as_object());
    let rule = |(name, grade): (&String, &serde_json::Value)| {
        Technique::from_rule(name, grade.as_str()?.parse().ok()?, StoredRule).ok()
    };
    grades.into_iter().flatten().filter_map(rule).collect()
}

fn require_same_settings((name, report): &Named, (other_name, other): &Named) -> Result<(), Error> {
    let difference = match (&report.scale, &other.scale) {
        (Some(ours), Some(theirs)) if ours.weights != theirs.weights => Some("their weights differ".into()),
        (Some(ours), Some(theirs)) if ours.level != theirs.level => Some("their levels differ".into()),
        (Some(scale), None) => Some(format!("only {name} was made with the scale {}", scale.name)),
        (None, Some(scale)) => Some(format!("only {other_name} was made with the scale {}", scale.name)),
        _ => None,
    };
    if let Some(difference) = difference {
        return Err(mismatch(format!("{name} and {other_name} have different scales: {difference}")));
    }
    if report.ordering != other.ordering {
        let ours = report.ordering.join(",");
        let theirs = other.ordering.join(",");
        return Err(mismatch(format!(
            "{name} and {other_name} have different orderings: {ours} against {theirs}"
        )));
    }
    let ours = options_of(report);
    let theirs = options_of(other);
    let only = |name, these: &[Message], those: &[Message]| {
        let option = these.iter().find(|option| !those.contains(option))?;
        Some(Message::from(format!("only {name} was made with ")).and(option.clone()))
    };
    match only(name, &ours, &theirs).or_else(|| only(other_name, &theirs, &ours)) {
        Some(cause) => Err(mismatch(
            Message::from(format!("{name} and {other_name} have different options: ")).and(cause),
        )),
        None => Ok(()),
    }
}

/// Each option that a report shows it was made with. A histogram that this release does not know counts as one.
fn options_of(report: &Report) -> Vec<Message> {
    let Options { counts, essential, assume_unique, ref others } = report.options;
    let switches = [("counts", counts), ("essential", essential), ("assume_unique", assume_unique)];
    let switches =
        switches.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| Message::default().option(name));
    let fields = report.histograms.fields.keys().map(|field| Message::from(format!("the field {field}")));
    let others = others.iter().map(|(name, value)| match value.as_bool() {
        Some(true) => Message::default().option(name),
        _ if name == Options::RULES => format!("the rules {value}").into(),
        _ => Message::default().choice(name, value.to_string()),
    });
    let scored = report.score.iter().flat_map(|score| score.by.0.keys());
    switches
        .chain(fields)
        .chain(others)
        .chain(report.by.0.keys().map(|field| Message::default().choice("by", field)))
        .chain(scored.map(|field| format!("scores by {field}").into()))
        .collect()
}
