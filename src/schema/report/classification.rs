//! The report of `classify`. Outside `run`, it depends only on the puzzles and the options.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::distribution::Distribution;
use super::figures::Counts;
use super::groups::Grouped;
use super::histogram::{Histogram, Percentiles};
use super::scale::StoredScale;
use super::score::ScoreTotals;
use super::sets::Sets;
use crate::schema::{Field, FieldType, MALFORMED, TIMED_OUT};

pub(crate) const SCHEMA_VERSION: u32 = 1;

/// The totals of a list. Through serde it is the JSON of `ninefold classify --report`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Report {
    /// It rises when a field is removed or changes its meaning, not when one is added.
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    pub(crate) schema_version: u32,
    /// The techniques in the order tried, with presets expanded.
    pub(crate) ordering: Vec<String>,
    pub(crate) options: Options,
    /// If it was made with one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) scale: Option<StoredScale>,
    /// The sum of `status`.
    pub(crate) records: u64,
    /// Records by status. `timed-out` is there only if a record is.
    #[cfg_attr(test, schemars(schema_with = "crate::schema::json_schemas::counts_by_status"))]
    pub(crate) status: Counts,
    /// Solved puzzles by grade.
    #[cfg_attr(test, schemars(schema_with = "crate::schema::json_schemas::counts_by_grade"))]
    pub(crate) grade: Counts,
    /// Solved puzzles by hardest technique. A grid that was full already has none.
    pub(crate) hardest: Counts,
    /// Solved and stuck puzzles in which each technique fired.
    pub(crate) used: Counts,
    /// Solved puzzles that get stuck without each technique, if that was asked for.
    pub(crate) essential: Option<Counts>,
    /// Firings of each technique over all puzzles, if they were counted.
    pub(crate) sweeps: Option<Counts>,
    /// The commonest first. Empty under the option `no_sets`.
    #[cfg_attr(test, schemars(with = "Vec<super::SetCount>"))]
    pub(crate) sets: Sets,
    pub(crate) histograms: Histograms,
    pub(crate) percentiles: ReportPercentiles,
    /// With `--by`: the totals by field and value.
    #[serde(default, skip_serializing_if = "Grouped::is_empty")]
    pub(crate) by: Grouped<Group>,
    /// From `ninefold score`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<ScoreTotals>,
    pub(crate) run: RunInfo,
}

/// The totals of the records that have one value of a field. Each means what it does in the whole report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Group {
    pub records: u64,
    pub status: Counts,
    pub grade: Counts,
    pub hardest: Counts,
    pub used: Counts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub essential: Option<Counts>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweeps: Option<Counts>,
    pub histograms: Histograms,
}

impl Report {
    /// A report without sets, groups, scores or a run.
    pub(crate) fn of_totals(
        ordering: Vec<String>,
        options: Options,
        scale: Option<StoredScale>,
        totals: Group,
    ) -> Self {
        let Group { records, status, grade, hardest, used, essential, sweeps, histograms } = totals;
        Self {
            schema_version: SCHEMA_VERSION,
            ordering,
            options,
            scale,
            records,
            status,
            grade,
            hardest,
            used,
            essential,
            sweeps,
            sets: Sets::default(),
            percentiles: histograms.percentiles(),
            histograms,
            by: Grouped::default(),
            score: None,
            run: RunInfo::default(),
        }
    }

    /// Each value of a field that the job [went by](crate::jobs::Classify::by), as text, with the report on its
    /// records. `None` for any other field, and for one with over 1,000 values.
    pub fn groups(&self, field: &str) -> Option<Vec<(&str, Self)>> {
        let groups = self.by.0.get(field)?.as_ref()?;
        Some(groups.iter().map(|(value, group)| (value.as_str(), self.of_group(group))).collect())
    }

    pub(crate) fn of_group(&self, group: &Group) -> Self {
        let mut options = self.options.clone();
        options.others.insert(Options::NO_SETS.into(), true.into());
        Self::of_totals(self.ordering.clone(), options, self.scale.clone(), group.clone())
    }

    /// The number of puzzles and malformed lines.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// All records but the malformed and the timed-out.
    pub fn puzzles(&self) -> u64 {
        self.records.saturating_sub(self.with_status(MALFORMED)).saturating_sub(self.with_status(TIMED_OUT))
    }

    pub(crate) fn with_status(&self, name: &str) -> u64 {
        self.status.get(name).copied().unwrap_or(0)
    }

    /// The puzzles that the ordering solves.
    pub fn solved(&self) -> u64 {
        self.grade.values().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// The answers that are correct, if the list had [answers](crate::input::List::answer).
    pub fn correct(&self) -> Option<u64> {
        self.score.as_ref().map(|score| score.all.correct)
    }

    /// Each value of a field, as text, with its number of records. A report counts `status`, `grade`, `hardest`,
    /// `used` and `clues`, and of the fields that were asked for `essential`, `level`, numbers and booleans.
    pub fn counts(&self, field: &str) -> Option<Vec<(String, u64)>> {
        fn listed<'a, T: ToString + 'a>(
            counts: impl IntoIterator<Item = (&'a T, &'a u64)>,
        ) -> Vec<(String, u64)> {
            counts.into_iter().map(|(value, &count)| (value.to_string(), count)).collect()
        }
        Some(match field {
            "status" => listed(&self.status),
            "grade" => listed(&self.grade),
            "hardest" => listed(&self.hardest),
            "used" => listed(&self.used),
            "essential" => listed(self.essential.as_ref()?),
            "clues" => listed(&self.histograms.clues.0),
            "level" => {
                let mut counts = listed(&self.histograms.fields.get(field)?.0);
                counts.sort_by_key(|(name, _)| self.scale.as_ref().map(|scale| scale.rank(name)));
                counts
            }
            _ => listed(&self.histograms.fields.get(field)?.0),
        })
    }
}

impl Options {
    pub(crate) const NO_SETS: &str = "no_sets";
    pub(crate) const RULES: &str = "rules";
}

/// The options that the counts depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Options {
    pub counts: bool,
    pub essential: bool,
    pub assume_unique: bool,
    /// `max_NAME` for each field that is counted up to a limit, `no_sets` if it is true, `rules` with the grade of
    /// each of the user's rules, and whatever a later release adds.
    #[serde(flatten)]
    pub others: IndexMap<String, serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Histograms {
    pub clues: Histogram,
    pub clues_by_hardest: IndexMap<String, Histogram>,
    pub open_when_stuck: Histogram,
    pub candidates_when_stuck: Histogram,
    pub sweeps_per_puzzle: Option<Histogram>,
    /// One for `level`, `offered`, `taken` and each further number or boolean that was asked for, under the name of its field.
    #[serde(flatten)]
    pub fields: IndexMap<String, Distribution>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ReportPercentiles {
    pub open_when_stuck: Option<Percentiles>,
    pub candidates_when_stuck: Option<Percentiles>,
    pub sweeps_per_puzzle: Option<Percentiles>,
}

impl Field {
    /// Whether asking for it adds a [`Distribution`] to the report.
    pub(crate) fn has_distribution(&self) -> bool {
        matches!(self.kind(), FieldType::Boolean | FieldType::Integer | FieldType::Decimal)
            && !Histograms::STANDARD.contains(&self.name())
            || matches!(self.name(), "level" | "offered" | "taken")
    }
}

impl Histograms {
    /// Those that every report has.
    pub(crate) const STANDARD: [&str; 5] =
        ["clues", "clues_by_hardest", "open_when_stuck", "candidates_when_stuck", "sweeps_per_puzzle"];

    pub(crate) fn percentiles(&self) -> ReportPercentiles {
        ReportPercentiles {
            open_when_stuck: self.open_when_stuck.percentiles(),
            candidates_when_stuck: self.candidates_when_stuck.percentiles(),
            sweeps_per_puzzle: self.sweeps_per_puzzle.as_ref().and_then(Histogram::percentiles),
        }
    }
}

/// All that depends on the machine or the call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RunInfo {
    pub version: String,
    pub backend: String,
    pub threads: usize,
    pub seconds: f64,
    pub files: Vec<FileRead>,
    /// The first few.
    pub malformed_examples: Vec<MalformedLine>,
    /// Lines of text that are no part of a puzzle, such as titles.
    pub skipped: u64,
    /// The first few.
    pub skipped_examples: Vec<SkippedLine>,
    /// The first answer that holds no grid, with the end of its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unreadable_example: Option<SkippedLine>,
    /// The first puzzle of each hardest technique, and the first that is stuck.
    #[serde(default)]
    pub examples: Vec<ExamplePuzzle>,
    /// The kept columns that hold ratings.
    #[serde(default)]
    pub ratings: Vec<Rating>,
    /// What is counted: whole inputs, or shards of one. Empty if that is not known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<InputPart>,
}

impl RunInfo {
    /// A sentence for a report that lacks some shards of its input.
    pub(crate) fn shard_note(&self) -> Option<String> {
        let ShardRead { index, count, .. } = self.parts.first()?.shard.as_ref().filter(|it| it.count > 1)?;
        Some(match self.parts.len() {
            1 => format!("Only shard {index}/{count} of the input is counted."),
            parts => format!("Only {parts} of the input's {count} shards are counted."),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct InputPart {
    /// Of the content of all files of one run.
    pub fingerprint: String,
    pub shard: Option<ShardRead>,
    /// If there were several, the fingerprint that each would have alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ShardRead {
    /// From 1.
    pub index: u64,
    pub count: u64,
    /// Of the file in which the shard's range starts, up to there. It equals the `end_hash` of the shard before.
    pub start_hash: String,
    pub end_hash: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FileRead {
    pub file: String,
    pub records: u64,
    /// How it was read, by a name that `--input-format` takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// The character between the fields of a table in text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub separator: Option<char>,
    /// The column of a table that the puzzles were taken from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MalformedLine {
    pub file: String,
    pub line: u64,
    pub error: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SkippedLine {
    pub file: String,
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ExamplePuzzle {
    /// A technique, or `stuck`.
    pub hardest: String,
    pub file: String,
    pub line: u64,
    pub puzzle: String,
}

/// The values of a kept column in solved and stuck puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Rating {
    pub column: String,
    pub scale: RatingScale,
    /// Puzzles whose value is missing or not on the scale.
    pub unrated: u64,
    /// Puzzles by hardest technique or `stuck`, then by value, without zeros.
    pub by_hardest: IndexMap<String, Counts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum RatingScale {
    /// Decimals of three significant digits.
    Numbers,
    Labels,
}
