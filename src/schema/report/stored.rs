//! Reads a stored report, and checks what adding it up or drawing it relies on.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Counts, Distribution, Histogram, Histograms, Options, Report, SCHEMA_VERSION};
use crate::error::{Error, ErrorKind};
use crate::schema::{Field, FieldType};

/// The most records in a report. Sums over their sweeps still fit 64 bits.
pub(crate) const MAX_RECORDS: u64 = 1 << 47;

/// What tells a report from other JSON, without the bulk of it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    schema_version: Value,
    histograms: Value,
    orderings: Option<IgnoredAny>,
    ordering: Option<IgnoredAny>,
    status: Option<IgnoredAny>,
}

/// Why the counts of a report cannot all be true.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("it counts more than {MAX_RECORDS} lines")]
    TooLarge,
    #[error("`{0}` does not add up")]
    Sum(String),
    #[error("`{0}` does not agree with the rest")]
    Disagrees(&'static str),
    #[error("`sets` has {0:?}, which is not in the ordering")]
    Stray(String),
}

impl Report {
    /// Reads the JSON of a report. `name` is for messages. The counts are checked when reports are merged.
    ///
    /// # Errors
    ///
    /// The text is no report of `classify`, is damaged, or comes from a later release and cannot be kept whole.
    pub fn from_json(name: &str, text: &str) -> Result<Self, Error> {
        let refusal = |why: String| ErrorKind::Input.because(format!("{name} {why}"));
        let foreign = |why: &str| refusal(format!("is not a JSON report of `ninefold classify`: {why}"));
        let outline: Outline =
            serde_json::from_str(text).map_err(|error| match text.trim_start().chars().next() {
                None => foreign("it is empty"),
                Some('{') if error.is_eof() => {
                    refusal(format!("is damaged: it is cut off at line {}", error.line()))
                }
                Some('{') if text.contains("\"schema_version\"") => refusal(format!("is damaged: {error}")),
                Some('{') => foreign(&error.to_string()),
                Some('<') => foreign("it is a web page; write the report to a .json file"),
                Some(_) => foreign("it does not start with `{`"),
            })?;
        if outline.orderings.is_some() {
            return Err(foreign("it comes from `ninefold compare`"));
        }
        let mut histograms = outline.histograms.as_object().into_iter().flatten();
        let unknown_form = histograms.find(|(field, counts)| {
            !Histograms::STANDARD.contains(&field.as_str()) && Distribution::deserialize(*counts).is_err()
        });
        match (outline.schema_version.as_u64(), unknown_form) {
            (None, _) => Err(foreign("it has no whole number as its schema_version")),
            (Some(version), _) if version > u64::from(SCHEMA_VERSION) => Err(refusal(format!(
                "has format {version}, and this ninefold reads format {SCHEMA_VERSION}: use a newer one"
            ))),
            _ if outline.ordering.is_none() && outline.status.is_none() => {
                Err(foreign("it has no ordering and no counts, so it may come from another command"))
            }
            (_, Some((field, _))) => Err(refusal(format!(
                "is damaged or needs a newer ninefold: `histograms.{field}` is not a count for each value"
            ))),
            _ => serde_json::from_str(text).map_err(|error| refusal(format!("is damaged: {error}"))),
        }
    }

    /// Checks that all counts are in range and that the sums agree.
    pub(crate) fn check_sums(&self) -> Result<(), Damage> {
        let require = |holds: bool, what: &str| holds.then_some(()).ok_or_else(|| Damage::Sum(what.into()));
        if self.records > MAX_RECORDS || self.run.skipped > MAX_RECORDS {
            return Err(Damage::TooLarge);
        }
        require(sum(self.status.values()) == self.records.into(), "status")?;
        let status = |name: &str| u128::from(self.with_status(name));
        let solved = status("solved");
        let stuck = status("stuck");
        let histograms = &self.histograms;
        if self.options.others.contains_key(Options::NO_SETS) {
            require(sum(self.grade.values()) == solved, "grade")?;
            require(self.used.values().all(|&count| u128::from(count) <= solved + stuck), "used")?;
        } else {
            let ends = self.sets.iter().map(|set| (u128::from(set.solved), u128::from(set.stuck)));
            require(
                ends.fold((0, 0), |sum, ends| (sum.0 + ends.0, sum.1 + ends.1)) == (solved, stuck),
                "sets",
            )?;
        }

        let holds = |Histogram(counts): &Histogram, total: u128, largest: u64| {
            sum(counts.values()) == total && counts.keys().all(|&value| value <= largest)
        };
        require(holds(&histograms.clues, self.puzzles().into(), 81), "histograms.clues")?;
        require(holds(&histograms.open_when_stuck, stuck, 81), "histograms.open_when_stuck")?;
        require(holds(&histograms.candidates_when_stuck, stuck, 729), "histograms.candidates_when_stuck")?;
        require(sum(self.hardest.values()) <= solved, "hardest")?;
        for (name, clues) in &histograms.clues_by_hardest {
            let total = self.hardest.get(name).copied().unwrap_or(0);
            require(holds(clues, total.into(), 81), "histograms.clues_by_hardest")?;
        }
        for (field, Distribution(counts)) in &histograms.fields {
            let most = match field.parse().map(|field: Field| field.kind()) {
                Ok(FieldType::Sweeps) => self.puzzles() * u64::from(u16::MAX),
                Ok(_) => self.puzzles(),
                // One that is not known may count a puzzle several times.
                Err(_) => MAX_RECORDS,
            };
            require(sum(counts.values()) <= most.into(), &format!("histograms.{field}"))?;
        }
        let mut firings = 0;
        if let Some(sweeps) = &histograms.sweeps_per_puzzle {
            require(holds(sweeps, solved + stuck, u16::MAX.into()), "histograms.sweeps_per_puzzle")?;
            firings = sweeps.0.iter().map(|(&value, &count)| u128::from(value * count)).sum();
        }
        require(sum(self.sweeps.iter().flat_map(Counts::values)) == firings, "sweeps")?;
        require(self.essential.iter().flat_map(Counts::values).all(|&it| solved >= it.into()), "essential")?;

        for (field, groups) in self.by.fields() {
            let records = sum(groups.values().map(|group| &group.records));
            require(records == self.records.into(), &format!("by.{field}"))?;
            for (value, group) in groups {
                self.of_group(group).check_sums().map_err(|_| Damage::Sum(format!("by.{field}.{value}")))?;
            }
        }
        require(self.score.iter().all(|score| score.adds_up_to(self.puzzles())), "score")?;

        require(sum(self.run.files.iter().map(|file| &file.records)) <= self.records.into(), "run.files")?;
        for rating in &self.run.ratings {
            let counts = rating.by_hardest.values().flat_map(Counts::values).chain([&rating.unrated]);
            require(sum(counts) <= solved + stuck, "run.ratings")?;
        }
        require((0.0..1e15).contains(&self.run.seconds), "run.seconds")
    }
}

fn sum<'a>(counts: impl Iterator<Item = &'a u64>) -> u128 {
    counts.map(|&count| u128::from(count)).sum()
}
