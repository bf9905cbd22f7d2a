//! How the fields `moves.NAME`, `cost` and `level` are read. Each depends on more than its analysis.

#[cfg(feature = "jobs")]
use std::any::TypeId;
use std::sync::Arc;

use super::definition::{BySlot, Facts, Grading, Reading, Terms};
use super::value::Value;
use crate::error::{Error, ErrorKind, Message};
use crate::solver::allowance::Stopped;
use crate::solver::analysis::moves::MoveCounts;
use crate::solver::analysis::solution::Solution;
use crate::solver::analysis::{Analyses, Analysis, Cost, Setup};
use crate::solver::{Puzzle, Technique};

/// The moves of the technique in the field's name, or else all that are no singles.
pub(super) struct MovesOf;

pub(super) struct CostOfMoves;

pub(super) struct Level;

/// Keeps the scale beside the analyses whose values it judges. It works nothing out.
struct HeldScale(Option<Arc<dyn Grading>>);

impl HeldScale {
    fn add_to(analyses: &mut Analyses, terms: Terms) {
        analyses.add::<Self>(terms.setup());
        if let Some(Self(held)) = analyses.get_mut() {
            *held = terms.scale.map(Grading::shared);
        }
    }
}

impl Analysis for HeldScale {
    type Needs = ();
    type Stored = ();

    fn cost(_: Setup) -> Cost {
        Cost(0)
    }

    fn new(_: Setup) -> Self {
        Self(None)
    }

    fn run(&mut self, _: &[Puzzle], (): &()) -> Result<(), Stopped> {
        Ok(())
    }

    fn stored(&self, _: usize) {}

    fn restore(&mut self, _: Vec<()>) {}
}

impl Reading for MovesOf {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId {
        TypeId::of::<MoveCounts>()
    }

    fn cost(&self, terms: Terms) -> Cost {
        MoveCounts::cost(terms.setup())
    }

    fn add_to(&self, analyses: &mut Analyses, terms: Terms) {
        analyses.add::<MoveCounts>(terms.setup());
    }

    fn values<'a>(&self, facts: Facts<'a>, technique: Option<&str>) -> Option<BySlot<'a>> {
        let moves = facts.analyses?.get::<MoveCounts>()?;
        let counted =
            moves.ordering().places(|it| technique.map_or(!it.is_single(), |name| it.answers_to(name)));
        Some(Box::new(move |slot| Value::integer(moves.found[slot].as_ref().map(|it| it.sum(counted)))))
    }

    fn check(&self, terms: Terms, technique: Option<&str>) -> Result<(), Error> {
        let all = terms.settings.ordering.techniques();
        let Some(name) = technique.filter(|name| !all.iter().any(|it| it.answers_to(name))) else {
            return Ok(());
        };
        Err(ErrorKind::Request.because(match Technique::parse_with(name, all) {
            Ok(_) => {
                Message::from(format!("{name} is not in the ordering, so it has no moves; add it with "))
                    .option("order")
            }
            Err(cause) => format!("in moves.{name}: {cause}").into(),
        }))
    }
}

impl Reading for CostOfMoves {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId {
        MovesOf.analysis_id()
    }

    fn cost(&self, terms: Terms) -> Cost {
        MovesOf.cost(terms)
    }

    fn add_to(&self, analyses: &mut Analyses, terms: Terms) {
        MovesOf.add_to(analyses, terms);
        HeldScale::add_to(analyses, terms);
    }

    fn values<'a>(&self, facts: Facts<'a>, _: Option<&str>) -> Option<BySlot<'a>> {
        let moves = facts.analyses?.get::<MoveCounts>()?;
        let HeldScale(scale) = facts.analyses?.get()?;
        let weights = scale.as_ref().map_or(&[][..], |scale| scale.weights());
        Some(Box::new(move |slot| Value::integer(moves.found[slot].as_ref().and_then(|it| it.cost(weights)))))
    }

    fn check(&self, terms: Terms, _: Option<&str>) -> Result<(), Error> {
        require_scale(terms, |scale| !scale.weights().is_empty(), ["cost", "weights", "hodoku"])
    }
}

impl Reading for Level {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId {
        TypeId::of::<HeldScale>()
    }

    fn cost(&self, terms: Terms) -> Cost {
        let costs = readings(terms).map(|(reading, terms)| reading.cost(terms));
        costs.fold(Solution::cost(terms.setup()), Cost::max)
    }

    fn add_to(&self, analyses: &mut Analyses, terms: Terms) {
        analyses.add::<Solution>(terms.setup());
        readings(terms).for_each(|(reading, terms)| reading.add_to(analyses, terms));
        HeldScale::add_to(analyses, terms);
    }

    fn values<'a>(&self, facts: Facts<'a>, _: Option<&str>) -> Option<BySlot<'a>> {
        let solutions = facts.analyses?.get::<Solution>()?;
        let HeldScale(Some(scale)) = facts.analyses?.get()? else { return Some(Box::new(|_| Value::Null)) };
        let level_of = scale.level_of(facts)?;
        Some(Box::new(move |slot| solutions.only(slot).map_or(Value::Null, |_| level_of(slot))))
    }

    fn check(&self, terms: Terms, _: Option<&str>) -> Result<(), Error> {
        require_scale(terms, |scale| !scale.levels().is_empty(), ["level", "levels", "everyday"])
    }
}

fn readings(terms: Terms<'_>) -> impl Iterator<Item = (&'static dyn Reading, Terms<'_>)> {
    let all = terms.scale.map(Grading::readings).unwrap_or_default();
    all.into_iter().map(move |(reading, limit)| (reading, Terms { limit, ..terms }))
}

fn require_scale(
    terms: Terms,
    has_part: fn(&dyn Grading) -> bool,
    [field, part, example]: [&str; 3],
) -> Result<(), Error> {
    Err(ErrorKind::Request.because(match terms.scale {
        Some(scale) if has_part(scale) => return Ok(()),
        Some(_) => format!("{field} needs {part}, and the scale has none").into(),
        None => {
            Message::from(format!("{field} needs a scale with {part}, such as ")).choice("scale", example)
        }
    }))
}
