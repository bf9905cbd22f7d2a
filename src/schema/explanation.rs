//! The path through one puzzle, and its JSON form. `docs/explain.md` describes the fields.

use serde::{Serialize, Serializer};

use super::record::Record;
use super::step::Step;
use crate::language::Language;
use crate::solver::grid::Position;
use crate::solver::technique::Deduction;
use crate::solver::{Ordering, Puzzle, Technique};

const VERSION: u32 = 1;

/// A puzzle's record, with the steps behind it. Through serde it is the JSON of `ninefold explain`.
///
/// ```
/// use ninefold::{Classifier, Puzzle};
///
/// let puzzle = Puzzle::random_minimal(1);
/// let explanation = Classifier::new("expert".parse()?).explain(&puzzle);
/// let placed: usize = explanation.steps().map(|step| step.places.len()).sum();
/// assert_eq!(placed + usize::from(puzzle.clues()), 81);
/// # Ok::<(), ninefold::ParseOrderingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    /// `None` for a puzzle that comes from no list.
    pub(crate) origin: Option<Provenance>,
    pub(crate) puzzle: Puzzle,
    pub(crate) ordering: Ordering,
    pub(crate) record: Record,
    /// Empty unless the puzzle has exactly one solution.
    pub(crate) sweeps: Vec<Sweep>,
    pub(crate) end: Position,
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    pub(crate) pace: Pace,
    pub(crate) language: Language,
}

/// What each [`Sweep`] of an explanation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Sweeps,
    /// One step of a short path.
    Steps,
    Moves,
}

/// A record's place in its input.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Provenance {
    pub file: String,
    pub line: u64,
    pub index: u64,
}

/// What stands for the steps of a record that is malformed or timed out.
#[derive(Serialize)]
#[cfg(feature = "jobs")]
pub(crate) struct Unexplained<'a> {
    schema_version: u32,
    #[serde(flatten)]
    origin: Provenance,
    puzzle: Option<&'a Puzzle>,
    status: &'a str,
    steps: [Step; 0],
    error: String,
}

#[cfg(feature = "jobs")]
impl<'a> Unexplained<'a> {
    pub(crate) fn new(
        origin: Provenance,
        puzzle: Option<&'a Puzzle>,
        status: &'a str,
        error: String,
    ) -> Self {
        Self { schema_version: VERSION, origin, puzzle, status, steps: [], error }
    }
}

/// What one technique finds in one position.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    /// From 1.
    pub number: usize,
    pub technique: Technique,
    pub before: Position,
    /// Each holds only the changes that no earlier one has made, and at least one.
    pub steps: Vec<Deduction>,
}

impl Sweep {
    #[cfg(feature = "jobs")]
    pub(crate) fn is_singles(&self) -> bool {
        self.technique.is_single()
    }
}

impl Explanation {
    /// Words its steps in this language.
    #[must_use]
    pub fn in_language(self, language: &Language) -> Self {
        Self { language: language.clone(), ..self }
    }

    /// What the steps come to.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The deductions in order. There are none unless the puzzle has exactly one solution.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let of_sweep = |sweep: &Sweep| {
            Vec::from_iter(sweep.steps.iter().map(|it| {
                Step::new(&self.language, &self.puzzle, (sweep.number, &sweep.technique, &sweep.before), it)
            }))
        };
        self.sweeps.iter().flat_map(of_sweep)
    }
}

/// A puzzle's record, with the steps behind it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct StoredExplanation<'a> {
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    schema_version: u32,
    /// The techniques in the order tried, with presets expanded.
    ordering: Vec<&'a str>,
    /// Null, like `line` and `index`, for a puzzle that comes from no list.
    file: Option<&'a str>,
    line: Option<u64>,
    index: Option<u64>,
    #[cfg_attr(test, schemars(with = "String"))]
    puzzle: &'a Puzzle,
    #[serde(flatten)]
    record: &'a Record,
    steps: Vec<Step>,
    /// Which givens clash.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let origin = self.origin.as_ref();
        let stored = StoredExplanation {
            schema_version: VERSION,
            ordering: self.ordering.techniques().iter().map(Technique::name).collect(),
            file: origin.map(|origin| origin.file.as_str()),
            line: origin.map(|origin| origin.line),
            index: origin.map(|origin| origin.index),
            puzzle: &self.puzzle,
            record: &self.record,
            steps: self.steps().collect(),
            error: self.puzzle.clash(),
        };
        stored.serialize(serializer)
    }
}
