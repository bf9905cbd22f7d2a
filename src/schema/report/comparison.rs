//! The report of `compare`. Outside each `run`, it depends only on the puzzles and the options.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Counts, Estimate, Report, RunInfo};

/// The result of `ninefold compare`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Comparison {
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    pub(crate) schema_version: u32,
    pub(crate) orderings: Vec<ComparedOrdering>,
    /// Every two orderings, the one given first as `a`.
    pub(crate) pairs: Vec<Pair>,
    /// With `--ablate`: each technique of the one ordering, or with `--families` each family.
    pub(crate) ablation: Option<Vec<Ablated>>,
    /// With `--against-rating`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) against_rating: Option<AgainstRating>,
    /// With `--scale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<MovesCompared>,
    pub(crate) run: ComparisonRun,
}

impl Comparison {
    /// Each ordering's name, with the report that `classify` gives under it. The rest is there through serde, as the
    /// JSON of `ninefold compare`.
    pub fn reports(&self) -> impl Iterator<Item = (&str, &Report)> {
        self.orderings.iter().map(|it| (it.name.as_str(), &it.report))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AgainstRating {
    pub field: String,
    /// One for each of the comparison's `orderings`.
    pub orderings: Vec<Tracking>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MovesCompared {
    /// The name of a built-in scale, or of its file.
    pub scale: String,
    /// One for each of the comparison's `orderings`, over the puzzles that the moves of all of them solve.
    pub orderings: Vec<MovesOfOrdering>,
    /// One for each of its `pairs`, over the puzzles that both solve.
    pub pairs: Vec<MovesOfPair>,
    /// One for each entry of its `ablation`, over the puzzles that are solved with it and without.
    pub ablation: Vec<MovesAblated>,
}

/// Means with their 95% intervals. They are null for fewer than two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PerPuzzle {
    pub puzzles: u64,
    /// Those beyond singles.
    pub moves: Option<Estimate>,
    /// Null if the scale has no weights.
    pub cost: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MovesOfOrdering {
    pub name: String,
    pub mean: PerPuzzle,
    /// The moves of each technique, in all.
    pub taken: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MovesOfPair {
    pub a: String,
    pub b: String,
    /// Under `b`, less under `a`.
    pub change: PerPuzzle,
    /// Puzzles.
    pub cheaper_under_a: u64,
    pub cheaper_under_b: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MovesAblated {
    pub technique: String,
    /// Without it, less with it.
    pub change: PerPuzzle,
}

/// How the place of the hardest technique in an ordering, with stuck last, goes with a rating.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Tracking {
    pub name: String,
    /// Those that have both.
    pub puzzles: u64,
    /// Spearman's. Null unless both vary.
    pub correlation: Option<Estimate>,
    /// The same for the ordering's `cost`, with stuck last, on a scale that has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_correlation: Option<Estimate>,
    /// Those that the ordering ranks furthest above their ratings, and then furthest below.
    pub misfits: Vec<Misfit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Misfit {
    pub file: String,
    pub line: u64,
    pub puzzle: String,
    /// A technique, or `stuck`.
    pub hardest: String,
    pub rating: f64,
    /// Its rank by the ordering less that by the rating, as a share of the puzzles.
    pub rank_gap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ComparedOrdering {
    pub name: String,
    /// The mean over solved and stuck puzzles, if there are any.
    pub sweeps_per_puzzle: Option<f64>,
    /// What `classify` reports.
    #[serde(flatten)]
    pub report: Report,
}

/// The four counts are of puzzles solved, and add up to all records but the malformed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Pair {
    pub a: String,
    pub b: String,
    pub both: u64,
    pub only_a: u64,
    pub only_b: u64,
    pub neither: u64,
    /// Those of `both` that get the same grade.
    pub same_grade: u64,
    /// Puzzles by verdict under `a`, then by verdict under `b`, in the orderings' order and without zeros.
    /// A verdict is the hardest technique, or the status where there is none.
    pub hardest: IndexMap<String, Counts>,
}

/// What changes when one technique, or one family, is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ablated {
    /// Or the name of the family.
    pub technique: String,
    /// All that is left out.
    pub members: Vec<String>,
    /// Solved and stuck puzzles that use it.
    pub used: u64,
    /// Solved puzzles that are not solved without it.
    pub essential: u64,
    /// Solved puzzles that use it and are solved without it too.
    pub covered: u64,
    /// How many of those newly use each later technique, the commonest first and without zeros.
    pub covered_by: Counts,
}

/// All that depends on the machine or the call.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ComparisonRun {
    #[serde(flatten)]
    pub common: RunInfo,
    /// One for each of the comparison's `orderings`.
    pub orderings: Vec<OrderingRun>,
    /// One for each of the comparison's `pairs`.
    pub pairs: Vec<PairRun>,
    /// One for each entry of the comparison's `ablation`.
    pub ablation: Option<Vec<AblatedRun>>,
    /// With `--search`. How far a search gets depends on the machine.
    pub search: Option<OrderingSearch>,
}

/// The best orderings found from the first one, each with what it does on puzzles that the search did not see.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OrderingSearch {
    pub searched_on: u64,
    pub confirmed_on: u64,
    pub orderings_tried: u64,
    /// Of the ordering that the search started from.
    pub sweeps_per_puzzle: f64,
    pub fastest: Found,
    pub fewest_sweeps: Found,
    pub smallest: Found,
    /// Whether the budget ended before each technique had been tried, so that `smallest` may have some to spare.
    pub smallest_cut_short: bool,
    /// With `--against-rating`: the correlation of the ordering that the search started from, and the best one found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correlation: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_predictor: Option<Found>,
    /// With `--scale`: the means of the ordering that the search started from, over the puzzles that all found solve too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_per_puzzle: Option<f64>,
    /// If the scale has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_per_puzzle: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_cost: Option<Found>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Found {
    pub ordering: Vec<String>,
    /// Puzzles that only the first ordering solves, and that only this one does.
    pub lost: u64,
    pub gained: u64,
    pub sweeps_per_puzzle: f64,
    /// With `--scale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_per_puzzle: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_per_puzzle: Option<f64>,
    /// Its time divided by that of the first ordering, unless it is that ordering.
    pub time_ratio: Option<Estimate>,
    /// With `--against-rating`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correlation: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OrderingRun {
    pub name: String,
    /// On one thread, without reading and writing.
    pub microseconds_per_puzzle: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PairRun {
    pub a: String,
    pub b: String,
    /// The time of `b` divided by that of `a`.
    pub time_ratio: Option<Estimate>,
    /// The first few that only `a` solves, that only `b` solves, and that both solve with different verdicts.
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Example {
    pub file: String,
    pub line: u64,
    pub puzzle: String,
    /// The verdicts, as in [`Pair::hardest`].
    pub a: String,
    pub b: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AblatedRun {
    pub technique: String,
    /// The time without the technique divided by the time with it: above 1, the technique saves time.
    pub time_ratio: Option<Estimate>,
}
