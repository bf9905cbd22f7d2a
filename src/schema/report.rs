//! The report of `classify`. Outside `run`, it depends only on the puzzles and the options.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::histogram::{Histogram, Percentiles};

pub(crate) const SCHEMA_VERSION: u32 = 1;

/// The status of a line that is not a puzzle.
pub(crate) const MALFORMED: &str = "malformed";

/// A count for every name of some list, in that list's order, zeros included.
pub(crate) type Counts = IndexMap<String, u64>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub schema_version: u32,
    pub ordering: Vec<String>,
    pub options: Options,
    pub records: u64,
    pub status: Counts,
    pub grade: Counts,
    pub hardest: Counts,
    pub used: Counts,
    pub essential: Option<Counts>,
    /// Firings of each technique over all puzzles.
    pub sweeps: Option<Counts>,
    /// The commonest first.
    pub sets: Vec<SetCount>,
    pub histograms: Histograms,
    pub percentiles: ReportPercentiles,
    pub run: Run,
}

impl Report {
    /// All records but the malformed.
    pub(crate) fn puzzles(&self) -> u64 {
        self.records - self.status.get(MALFORMED).unwrap_or(&0)
    }

    pub(crate) fn solved(&self) -> u64 {
        self.grade.values().sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub counts: bool,
    pub essential: bool,
    pub assume_unique: bool,
}

/// The puzzles that used exactly these techniques.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SetCount {
    pub used: Vec<String>,
    pub solved: u64,
    pub stuck: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histograms {
    pub clues: Histogram,
    pub clues_by_hardest: IndexMap<String, Histogram>,
    pub open_when_stuck: Histogram,
    pub candidates_when_stuck: Histogram,
    pub sweeps_per_puzzle: Option<Histogram>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReportPercentiles {
    pub open_when_stuck: Option<Percentiles>,
    pub candidates_when_stuck: Option<Percentiles>,
    pub sweeps_per_puzzle: Option<Percentiles>,
}

impl Histograms {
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
pub(crate) struct Run {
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
    /// The first puzzle of each hardest technique, and the first that is stuck.
    #[serde(default)]
    pub examples: Vec<ExamplePuzzle>,
    /// The kept columns that hold ratings.
    #[serde(default)]
    pub ratings: Vec<Rating>,
    /// What is counted: whole inputs, or shards of one. Empty if that is not known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

impl Run {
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
pub(crate) struct Part {
    /// Of the content of all files of one run.
    pub fingerprint: String,
    pub shard: Option<ShardRead>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShardRead {
    /// From 1.
    pub index: u64,
    pub count: u64,
    /// Of the file in which the shard's range starts, up to there. It equals the `end_hash` of the shard before.
    pub start_hash: String,
    pub end_hash: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileRead {
    pub file: String,
    pub records: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MalformedLine {
    pub file: String,
    pub line: u64,
    pub error: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SkippedLine {
    pub file: String,
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExamplePuzzle {
    /// A technique, or `stuck`.
    pub hardest: String,
    pub file: String,
    pub line: u64,
    pub puzzle: String,
}

/// The values of a kept column in solved and stuck puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rating {
    pub column: String,
    pub scale: Scale,
    /// Puzzles whose value is missing or not on the scale.
    pub unrated: u64,
    /// Puzzles by hardest technique or `stuck`, then by value, without zeros.
    pub by_hardest: IndexMap<String, Counts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scale {
    /// Decimals of three significant digits.
    Numbers,
    Labels,
}
