//! One deduction as data. `docs/explain.md` describes its JSON.

use serde::{Serialize, Serializer};

use super::notation;
use crate::language::Language;
use crate::lesson::{Lesson, with_spared};
use crate::solver::grid::{Cells, Digits, Position};
use crate::solver::technique::{self as found, Deduction, candidates_of};
use crate::solver::{Cell, Digit, House, Puzzle, Technique};

/// One instance of a technique, and what follows from it.
///
/// ```
/// use ninefold::{Classifier, Puzzle};
///
/// let explanation = Classifier::default().explain(&Puzzle::random_minimal(2));
/// for step in explanation.steps().filter(|step| !step.removes.is_empty()) {
///     let first = step.removes[0];
///     println!("{}: {} is not {}", step.technique, first.cell, first.digit);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = "One instance of a technique."))]
#[non_exhaustive]
pub struct Step {
    /// The number of its sweep, from 1. All steps of a sweep hold on the grid before it. On a short path each has its own.
    pub sweep: usize,
    /// What it is an instance of.
    #[serde(serialize_with = "by_name")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub technique: Technique,
    /// What players call the technique.
    #[cfg_attr(test, schemars(skip_serializing_if = "String::is_empty"))]
    pub name: String,
    /// Whether it holds only because the puzzle has one solution.
    #[cfg_attr(test, schemars(skip_serializing_if = "std::ops::Not::not"))]
    pub assumes_uniqueness: bool,
    /// The candidates that go.
    pub removes: Vec<Candidate>,
    /// The digits that are placed. Their cells' other candidates go too, and so do they from their peers.
    pub places: Vec<Candidate>,
    /// What a person has to see.
    pub pattern: Pattern,
    /// As solvers' forums write it.
    #[cfg_attr(test, schemars(skip_serializing_if = "String::is_empty"))]
    pub notation: String,
    /// In plain words.
    #[cfg_attr(test, schemars(skip_serializing_if = "String::is_empty"))]
    pub sentence: String,
    #[serde(skip)]
    source: Box<Source>,
    /// In a hint, the steps after it.
    #[serde(skip)]
    pub(crate) following: Vec<Step>,
}

/// What it takes to word a step again, or to draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Source {
    puzzle: Puzzle,
    before: Position,
    deduction: Deduction,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Candidate {
    /// Where.
    #[serde(flatten)]
    pub cell: Cell,
    /// Which.
    pub digit: Digit,
}

/// What a person has to see to take a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pattern {
    /// All its cells.
    pub cells: Vec<Cell>,
    /// All its digits.
    pub digits: Vec<Digit>,
    /// The houses in which it is found.
    pub houses: Vec<House>,
    /// The other houses that it clears: the line of a pointing pair, the columns of a fish.
    pub covers: Vec<House>,
    /// In order, where they form a chain. Several chains follow one another.
    pub links: Vec<Link>,
    /// Its pieces, if it has several kinds, such as a fish and its fins.
    pub parts: Vec<Part>,
}

/// A link of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Link {
    /// The end that comes first in the chain.
    pub from: Node,
    /// The other end.
    pub to: Node,
    /// At least one end of a strong link is true, and at most one end of a weak link.
    pub strong: bool,
}

/// The claim that one of some cells holds a digit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Node {
    /// One, or a group.
    pub cells: Vec<Cell>,
    /// The digit.
    pub digit: Digit,
}

/// Some candidates that play one role in a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Part {
    /// A word or two, such as `fins`.
    pub role: &'static str,
    /// Their cells.
    pub cells: Vec<Cell>,
    /// Their digits.
    pub digits: Vec<Digit>,
}

impl Step {
    pub(crate) fn new(
        language: &Language,
        puzzle: &Puzzle,
        (sweep, technique, before): (usize, &Technique, &Position),
        deduction: &Deduction,
    ) -> Self {
        let Lesson { name, sentence, .. } = Lesson::new(language, technique, before, deduction);
        Self {
            sweep,
            technique: technique.clone(),
            name,
            assumes_uniqueness: technique.assumes_uniqueness(),
            removes: listed(deduction.removals),
            places: listed(deduction.placements),
            pattern: Pattern::new(&deduction.pattern),
            notation: notation::step(technique, before, deduction),
            sentence,
            source: Source { puzzle: puzzle.clone(), before: *before, deduction: deduction.clone() }.into(),
            following: Vec::new(),
        }
    }

    /// The same step, with its name and sentence in this language. They start in English.
    #[must_use]
    pub fn in_language(&self, language: &Language) -> Self {
        let Lesson { name, sentence, .. } = self.lesson(language);
        let following = self.following.iter().map(|step| step.in_language(language)).collect();
        Self { name, sentence, following, ..self.clone() }
    }

    /// Its figure with a legend, as an SVG file.
    pub fn to_svg(&self, language: &Language) -> String {
        let Lesson { name, sentence, figure } = self.lesson(language);
        figure.svg_file(&self.source.puzzle, language, [&name, &sentence])
    }

    pub(crate) fn lesson(&self, language: &Language) -> Lesson {
        let Source { before, deduction, .. } = &*self.source;
        Lesson::new(language, &self.technique, before, &with_spared(&self.technique, before, deduction))
    }
}

impl Pattern {
    pub(super) fn new(pattern: &found::Pattern) -> Self {
        let cells = <Vec<_>>::from_iter::<Cells>;
        let digits = <Vec<_>>::from_iter::<Digits>;
        let node = |node: found::Node| Node { cells: cells(node.cells), digit: node.digit };
        let link = |it: &found::Link| Link { from: node(it.from), to: node(it.to), strong: it.strong };
        let part =
            |it: &found::Part| Part { role: it.role, cells: cells(it.cells), digits: digits(it.digits) };
        Self {
            cells: cells(pattern.cells),
            digits: digits(pattern.digits),
            houses: pattern.houses.clone(),
            covers: pattern.covers.clone(),
            links: pattern.links.iter().map(link).collect(),
            parts: pattern.parts.iter().map(part).collect(),
        }
    }
}

pub(super) fn listed(boards: [Cells; 9]) -> Vec<Candidate> {
    candidates_of(boards).map(|(cell, digit)| Candidate { cell, digit }).collect()
}

fn by_name<S: Serializer>(technique: &Technique, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(technique.name())
}
