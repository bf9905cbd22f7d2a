//! What a row of the table of fields says.

#[cfg(feature = "jobs")]
use std::any::TypeId;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::value::{FieldType, Value};
use crate::error::Error;
use crate::solver::analysis::techniques::{Runs, TechniqueRecord, Techniques};
use crate::solver::analysis::{Analyses, Analysis, Cost, Setup};
use crate::solver::{Puzzle, Settings};

pub(crate) struct Definition {
    pub name: &'static str,
    pub kind: FieldType,
    pub description: &'static str,
    pub origin: Origin,
    pub presence: Presence,
    /// The words that a [`FieldType::Name`] can be, from the least to the greatest.
    pub choices: fn(Terms<'_>) -> Vec<&str>,
    /// The name that stands in the record of a line that is no puzzle, in place of null.
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    pub when_malformed: Option<&'static str>,
    /// For a number that is counted up to a limit, which the option `max_NAME` sets: its default.
    pub limit: Option<u32>,
    /// Whether its analysis may stop once a value is past what the tests on it ask.
    pub stops_early: bool,
    /// Whether it follows from the run's status and used techniques alone, so that many records share its text.
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    pub is_summary: bool,
}

/// Where a field's values come from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    File,
    Line,
    Index,
    Kept,
    Error,
    /// The one job whose records have it.
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    Job,
    /// It costs nothing to read off the puzzle.
    Puzzle(fn(&Puzzle) -> Value<'_>),
    /// The analysis [`Techniques`], or any other run of an ordering.
    Run(for<'a> fn(&TechniqueRecord<'a>) -> Value<'a>),
    Analysis(&'static dyn Reading),
}

/// When records have a field.
#[derive(Clone, Copy)]
pub(crate) enum Presence {
    Always,
    Asked,
    /// It goes with a setting of the engine.
    Switched(fn(&mut Settings) -> &mut bool),
}

impl Definition {
    pub(super) const fn new(
        name: &'static str,
        kind: FieldType,
        description: &'static str,
        origin: Origin,
    ) -> Self {
        let presence = Presence::Asked;
        let when_malformed = None;
        let limit = None;
        Self {
            name,
            kind,
            description,
            origin,
            presence,
            choices: |_| Vec::new(),
            when_malformed,
            limit,
            stops_early: false,
            is_summary: false,
        }
    }

    pub(super) const fn summary(self) -> Self {
        Self { is_summary: true, ..self }
    }

    pub(super) const fn always(
        name: &'static str,
        kind: FieldType,
        description: &'static str,
        origin: Origin,
    ) -> Self {
        Self::new(name, kind, description, origin).present(Presence::Always)
    }

    pub(super) const fn present(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub(super) const fn among(self, choices: fn(Terms<'_>) -> Vec<&str>) -> Self {
        Self { choices, ..self }
    }

    pub(super) const fn if_malformed(self, name: &'static str) -> Self {
        Self { when_malformed: Some(name), ..self }
    }

    pub(super) const fn counted_up_to(self, default: u32) -> Self {
        Self { limit: Some(default), ..self.stopping_early() }
    }

    pub(super) const fn stopping_early(self) -> Self {
        Self { stops_early: true, ..self }
    }
}

impl Origin {
    /// The analysis that has to run first, if any.
    pub(crate) fn analysis(self) -> Option<&'static dyn Reading> {
        match self {
            Self::Run(_) => Some(&Reads::<Techniques>(|_, _| Value::Null)),
            Self::Analysis(reading) => Some(reading),
            Self::File
            | Self::Line
            | Self::Index
            | Self::Kept
            | Self::Error
            | Self::Job
            | Self::Puzzle(_) => None,
        }
    }

    /// The value of each puzzle of a batch. `None` if that comes from the list, or `facts` lack the analysis.
    pub(super) fn values<'a>(self, facts: Facts<'a>, technique: Option<&str>) -> Option<BySlot<'a>> {
        match self {
            Self::Puzzle(read) => Some(Box::new(move |slot| read(&facts.puzzles[slot]))),
            Self::Run(read) => {
                facts.runs.map(|runs| -> BySlot { Box::new(move |slot| read(&runs.get(slot))) })
            }
            Self::Analysis(reading) => reading.values(facts, technique),
            Self::File | Self::Line | Self::Index | Self::Kept | Self::Error | Self::Job => None,
        }
    }
}

/// What a field's values depend on, besides the puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub settings: &'a Settings,
    /// The value at which its analysis may stop, in tenths if it has a decimal.
    pub limit: u32,
    pub scale: Option<&'a dyn Grading>,
}

impl<'a> Terms<'a> {
    pub(crate) fn setup(self) -> Setup<'a> {
        Setup { settings: self.settings, limit: self.limit }
    }
}

/// A scale under one ordering. It is a trait because its levels are made of tests on fields, and are a field too.
pub(crate) trait Grading: Debug + Send + Sync + RefUnwindSafe {
    /// By place in the ordering. Empty if the scale has none.
    fn weights(&self) -> &[u32];
    /// Each name once, in the scale's order.
    fn levels(&self) -> &[String];
    /// The analyses that the levels' tests read, each with the limit that decides them.
    fn readings(&self) -> Vec<(&'static dyn Reading, u32)>;
    /// The level of each puzzle of a batch, on which those have run.
    fn level_of<'a>(&'a self, facts: Facts<'a>) -> Option<BySlot<'a>>;
    fn shared(&self) -> Arc<dyn Grading>;
}

/// What is known of a batch of puzzles.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub puzzles: &'a [Puzzle],
    pub runs: Option<Runs<'a>>,
    pub analyses: Option<&'a Analyses>,
}

impl<'a> Facts<'a> {
    /// `analyses` have run on `puzzles`.
    pub(crate) fn new(puzzles: &'a [Puzzle], analyses: &'a Analyses) -> Self {
        Self { puzzles, runs: analyses.get().map(Techniques::runs), analyses: Some(analyses) }
    }
}

/// A field's value for the puzzle in each slot of a batch.
pub(crate) type BySlot<'a> = Box<dyn Fn(usize) -> Value<'a> + 'a>;

/// Reads a field's value for a slot from the analysis `A`.
pub(super) struct Reads<A>(pub fn(&A, usize) -> Value<'_>);

/// The same for an analysis that works out only what it is asked for. The function asks, up to a limit. Several
/// fields may ask, so it never lowers one.
pub(super) struct Asks<A>(pub fn(&mut A, u32), pub Reads<A>);

/// [`Reads`] or [`Asks`], whatever its analysis.
pub(crate) trait Reading: Sync + RefUnwindSafe {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId;

    fn cost(&self, terms: Terms) -> Cost;
    fn add_to(&self, analyses: &mut Analyses, terms: Terms);
    /// `technique` is the one that the field's name holds, if any.
    fn values<'a>(&self, facts: Facts<'a>, technique: Option<&str>) -> Option<BySlot<'a>>;

    /// Refuses terms under which the field means nothing.
    fn check(&self, _terms: Terms, _technique: Option<&str>) -> Result<(), Error> {
        Ok(())
    }
}

impl<A: Analysis> Reading for Reads<A> {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId {
        TypeId::of::<A>()
    }

    fn cost(&self, terms: Terms) -> Cost {
        A::cost(terms.setup())
    }

    fn add_to(&self, analyses: &mut Analyses, terms: Terms) {
        analyses.add::<A>(terms.setup());
    }

    fn values<'a>(&self, facts: Facts<'a>, _: Option<&str>) -> Option<BySlot<'a>> {
        let analysis = facts.analyses?.get::<A>()?;
        let read = self.0;
        Some(Box::new(move |slot| read(analysis, slot)))
    }
}

impl<A: Analysis> Reading for Asks<A> {
    #[cfg(feature = "jobs")]
    fn analysis_id(&self) -> TypeId {
        self.1.analysis_id()
    }

    fn cost(&self, terms: Terms) -> Cost {
        self.1.cost(terms)
    }

    fn add_to(&self, analyses: &mut Analyses, terms: Terms) {
        self.1.add_to(analyses, terms);
        if let Some(analysis) = analyses.get_mut() {
            self.0(analysis, terms.limit);
        }
    }

    fn values<'a>(&self, facts: Facts<'a>, technique: Option<&str>) -> Option<BySlot<'a>> {
        self.1.values(facts, technique)
    }
}
