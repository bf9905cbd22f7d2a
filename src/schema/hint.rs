//! What a player is told next.

use serde::Serialize;

use super::sentence::listed;
use super::step::Step;
use crate::solver::{Cell, House};

/// What to tell a player next. [`Classifier::hint`](crate::Classifier::hint) finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The next step of a short path.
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
pub(super) struct ToldHint<'a> {
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    schema_version: u32,
    /// `step`, `mistake`, `stuck` or `solved`.
    kind: &'static str,
    /// In words, for the player.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<ToldStep<'a>>,
    /// The cell at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum ToldStep<'a> {
    Whole(&'a Step),
    Place { technique: &'a str, pattern: Region<'a> },
    Technique { technique: &'a str },
}

/// The houses of a pattern, or else its cells.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Region<'a> {
    houses: &'a [House],
    cells: &'a [Cell],
}

impl<'a> Region<'a> {
    fn of(step: &'a Step) -> Self {
        let houses = &step.pattern.houses[..];
        let is_single = !step.places.is_empty();
        // All houses of a single would give its cell away.
        let houses = if is_single { &houses[houses.len().saturating_sub(1)..] } else { houses };
        Self { houses, cells: if houses.is_empty() { &step.pattern.cells } else { &[] } }
    }
}

impl Hint {
    /// It in words, for the player.
    pub fn text(&self, strength: Strength) -> String {
        match (self, strength) {
            (Self::Step(step), Strength::Technique) => format!("Look for: {}.", step.technique),
            (Self::Step(step), Strength::Place) => {
                let Region { houses, cells } = Region::of(step);
                format!("Look for: {}, in {}{}.", step.technique, listed(houses, "and"), listed(cells, "and"))
            }
            (Self::Step(step), Strength::Step) => format!("{}: {}", step.technique, step.sentence),
            (Self::WrongDigit(cell), _) => format!("The digit in {cell} is wrong."),
            (Self::StruckOut(cell), _) => {
                format!("The right digit is missing from the pencil marks of {cell}.")
            }
            (Self::Stuck, _) => "No technique of the ordering fills another cell.".into(),
            (Self::Solved, _) => "The puzzle is solved.".into(),
        }
    }

    /// Through serde, this is the JSON of `ninefold hint`.
    pub fn told(&self, strength: Strength) -> impl Serialize {
        let (kind, step, cell) = match self {
            Self::Step(step) => ("step", Some(step), None),
            Self::WrongDigit(cell) | Self::StruckOut(cell) => ("mistake", None, Some(*cell)),
            Self::Stuck => ("stuck", None, None),
            Self::Solved => ("solved", None, None),
        };
        let step = step.map(|step| match (strength, step.technique.name()) {
            (Strength::Technique, technique) => ToldStep::Technique { technique },
            (Strength::Place, technique) => ToldStep::Place { technique, pattern: Region::of(step) },
            (Strength::Step, _) => ToldStep::Whole(step),
        });
        ToldHint { schema_version: 1, kind, text: self.text(strength), step, cell }
    }
}
