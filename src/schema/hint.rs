//! What a player is told next.

use serde::Serialize;

use super::step::Step;
use crate::language::{Language, Word, say};
use crate::solver::{Cell, House, Puzzle};

/// A puzzle, and how far a player has got with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// In pencil marks, a cell with one candidate is a given.
    pub puzzle: Puzzle,
    /// The player's digits, with or without the givens.
    pub entries: Option<Puzzle>,
    /// Pencil marks that list all candidates of a cell, so that a missing one is ruled out. A cell without any counts as
    /// not yet marked.
    pub marks: Option<Puzzle>,
    /// Pencil marks that say only what the player has noted. They rule nothing out, but a noted single is offered first.
    pub notes: Option<Puzzle>,
}

impl Game {
    /// One that has not begun.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, entries: None, marks: None, notes: None }
    }
}

/// What to tell a player next. [`Classifier::hint`](crate::Classifier::hint) finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The next step. [`Hint::steps`] goes on from it to a placement.
    Step(Box<Step>),
    /// This cell has a digit that is not its own.
    WrongDigit(Cell),
    /// This cell's pencil marks lack its digit.
    StruckOut(Cell),
    /// The ordering fills no further cell.
    Stuck,
    /// The grid is full and right.
    Solved,
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// Only the name of the technique.
    Technique,
    /// Also where to look.
    Place,
    /// The whole step.
    Step,
}

/// A hint at one strength.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ToldHint {
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    schema_version: u32,
    /// `step`, `mistake`, `stuck` or `solved`. In a list also `error`, for a record that can have no hint.
    kind: &'static str,
    /// In words, for the player, with a line for each step.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<ToldStep>,
    /// The steps up to and including the next placement. `step` is the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<ToldStep>,
    /// The cell at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum ToldStep {
    Whole(Box<Step>),
    Part {
        technique: String,
        #[cfg_attr(test, schemars(skip_serializing_if = "String::is_empty"))]
        name: String,
        #[cfg_attr(test, schemars(skip_serializing_if = "std::ops::Not::not"))]
        assumes_uniqueness: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pattern: Option<Region>,
    },
}

/// The houses of a pattern, or else its cells.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Region {
    houses: Vec<House>,
    cells: Vec<Cell>,
}

impl Region {
    fn of(step: &Step) -> Self {
        let houses = &step.pattern.houses[..];
        let is_single = !step.places.is_empty();
        // All houses of a single would give its cell away.
        let houses = if is_single { &houses[houses.len().saturating_sub(1)..] } else { houses };
        Self {
            houses: houses.into(),
            cells: if houses.is_empty() { step.pattern.cells.clone() } else { Vec::new() },
        }
    }
}

impl ToldHint {
    /// What stands for the hint of a record that can have none.
    #[cfg(feature = "jobs")]
    pub(crate) fn error(text: String) -> Self {
        Self { schema_version: 1, kind: "error", text, step: None, steps: Vec::new(), cell: None }
    }
}

impl Hint {
    /// The steps up to and including the next placement. There are none unless it is a [`Step`](Self::Step).
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let first = if let Self::Step(first) = self { Some(&**first) } else { None };
        first.into_iter().flat_map(|first| [first].into_iter().chain(&first.following))
    }

    /// It in English, with a line for each step.
    pub fn text(&self, strength: Strength) -> String {
        self.worded(&Language::default(), strength)
    }

    /// [`Self::text`] in any language.
    pub fn text_in(&self, language: &Language, strength: Strength) -> String {
        self.in_language(language).worded(language, strength)
    }

    /// Through serde, this is the JSON of `ninefold hint`.
    pub fn told(&self, strength: Strength) -> impl Serialize + use<> {
        self.stored(&Language::default(), strength)
    }

    /// [`Self::told`] in any language.
    pub fn told_in(&self, language: &Language, strength: Strength) -> impl Serialize + use<> {
        self.in_language(language).stored(language, strength)
    }

    fn in_language(&self, language: &Language) -> Self {
        match self {
            Self::Step(step) => Self::Step(step.in_language(language).into()),
            other => other.clone(),
        }
    }

    /// Its steps must be in this language already.
    fn worded(&self, language: &Language, strength: Strength) -> String {
        let line = |(number, step): (usize, &Step)| {
            let technique = &step.name;
            let told = match strength {
                Strength::Technique => say!(language, "hint-technique", step = number, technique),
                Strength::Place => {
                    let Region { houses, cells } = Region::of(step);
                    let places = houses.text(language) + &cells.text(language);
                    say!(language, "hint-place", step = number, technique, places)
                }
                Strength::Step => say!(language, "hint-step", technique, sentence = step.sentence),
            };
            if step.assumes_uniqueness { told + " " + &say!(language, "assumes-uniqueness") } else { told }
        };
        match self {
            Self::Step(_) => Vec::from_iter((1..).zip(self.steps()).map(line)).join("\n"),
            Self::WrongDigit(cell) => say!(language, "wrong-digit", cell),
            Self::StruckOut(cell) => say!(language, "struck-out", cell),
            Self::Stuck => say!(language, "hint-stuck"),
            Self::Solved => say!(language, "hint-solved"),
        }
    }

    fn stored(&self, language: &Language, strength: Strength) -> ToldHint {
        let (kind, cell) = match self {
            Self::Step(_) => ("step", None),
            Self::WrongDigit(cell) | Self::StruckOut(cell) => ("mistake", Some(*cell)),
            Self::Stuck => ("stuck", None),
            Self::Solved => ("solved", None),
        };
        let steps = Vec::from_iter(self.steps().map(|step| match strength {
            Strength::Step => ToldStep::Whole(step.clone().into()),
            _ => ToldStep::Part {
                technique: step.technique.name().into(),
                name: step.name.clone(),
                assumes_uniqueness: step.assumes_uniqueness,
                pattern: (strength == Strength::Place).then(|| Region::of(step)),
            },
        }));
        ToldHint {
            schema_version: 1,
            kind,
            text: self.worded(language, strength),
            step: steps.first().cloned(),
            steps,
            cell,
        }
    }
}
