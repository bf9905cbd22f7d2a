//! One puzzle's result, as the library gives it.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::fields::{Facts, Field, Origin, Value};
use crate::solver::analysis::techniques::TechniqueRecord;
use crate::solver::{Grade, Ordering, Outcome, Puzzle, Status, Technique, TechniqueSet};

/// What an ordering did with one puzzle, and any further [fields](Self::get) that were asked for. A getter gives
/// `None` where the command's record has null. Through serde it is the command's JSON, from `clues` on.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Status};
///
/// let blank: Puzzle = ".".repeat(81).parse()?;
/// let record = Classifier::default().classify(&blank);
/// assert_eq!(record.status(), Status::MultipleSolutions);
/// assert_eq!((record.clues(), record.used()), (0, None));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    layout: Arc<RecordLayout>,
    outcome: Outcome,
    /// By place in the ordering. Empty unless they were counted.
    sweeps: Box<[u16]>,
    essential: TechniqueSet,
    /// One for each of [`RecordLayout::analysed`].
    analysed: Box<[Held]>,
}

/// What the records of one classifier share.
#[derive(PartialEq, Eq)]
pub(crate) struct RecordLayout {
    ordering: Ordering,
    /// The fields that follow from the run.
    of_run: Vec<Field>,
    analysed: Vec<Field>,
}

impl RecordLayout {
    pub(crate) fn new(ordering: &Ordering, fields: &[Field]) -> Self {
        let having =
            |test: fn(Origin) -> bool| Vec::from_iter(fields.iter().filter(|it| test(it.origin())).cloned());
        Self {
            ordering: ordering.clone(),
            of_run: having(|origin| matches!(origin, Origin::Run(_))),
            analysed: having(|origin| matches!(origin, Origin::Analysis(_))),
        }
    }
}

/// A [`Value`] that outlives its batch.
#[derive(Clone, PartialEq)]
enum Held {
    Plain(Value<'static>),
    Name(Box<str>),
    Text(Box<str>),
    Grid(Puzzle),
    ByTechnique(Box<[u16]>),
}

// No field is ever NaN.
impl Eq for Held {}

impl Held {
    fn new(value: Value) -> Self {
        match value {
            Value::Null => Self::Plain(Value::Null),
            Value::Boolean(is_so) => Self::Plain(Value::Boolean(is_so)),
            Value::Integer(number) => Self::Plain(Value::Integer(number)),
            Value::Decimal(number) => Self::Plain(Value::Decimal(number)),
            Value::Name(name) => Self::Name(name.into()),
            Value::Text(text) => Self::Text(text.into()),
            Value::Grid(grid) => Self::Grid(grid.clone()),
            Value::Sweeps(counts) => Self::ByTechnique(counts.by_place().into()),
            Value::Techniques(_) => unreachable!("only the run lists techniques"),
        }
    }

    fn value<'a>(&'a self, ordering: &'a Ordering) -> Value<'a> {
        match self {
            Self::Plain(value) => *value,
            Self::Name(name) => Value::Name(name),
            Self::Text(text) => Value::Text(text),
            Self::Grid(grid) => Value::Grid(grid),
            Self::ByTechnique(counts) => Value::by_technique(ordering, Some(counts)),
        }
    }
}

impl Record {
    const CLUES: &str = "clues";

    /// The records of a batch, on which the ordering and the analyses of the layout's fields have run.
    pub(crate) fn of_batch(layout: &Arc<RecordLayout>, facts: Facts) -> Vec<Self> {
        let runs = facts.runs.expect("the standard fields run the ordering");
        let columns = Vec::from_iter(layout.analysed.iter().filter_map(|field| field.values(facts)));
        let record = |slot| {
            let TechniqueRecord { mut outcome, mut sweeps, essential, .. } = runs.get(slot);
            if !outcome.status.has_run() {
                // Engines may stop at different points, and equal records must compare equal.
                outcome = Outcome { open: 0, candidates: 0, used: TechniqueSet::default(), ..outcome };
                sweeps = &[];
            }
            let analysed = columns.iter().map(|column| Held::new(column(slot))).collect();
            Self { layout: Arc::clone(layout), outcome, sweeps: sweeps.into(), essential, analysed }
        };
        (0..facts.puzzles.len()).map(record).collect()
    }

    /// The value of the field with this name, or `None` if the record lacks it. It has the standard fields from
    /// `clues` to `candidates`, and those that were [asked for](crate::Classifier::with).
    ///
    /// ```
    /// use ninefold::{Classifier, Puzzle, Value};
    ///
    /// let puzzle = Puzzle::random_minimal(1);
    /// let record = Classifier::default().with("canon".parse()?).classify(&puzzle);
    /// assert_eq!(record.get("canon"), Some(Value::Grid(&puzzle.canonical())));
    /// assert_eq!(record.get("solution"), None);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn get(&self, name: &str) -> Option<Value<'_>> {
        self.fields().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// The name and the value of each field that it has.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        let of_run = self.layout.of_run.iter().filter_map(|field| match field.origin() {
            Origin::Run(read) => Some((field.name(), read(&self.run()))),
            _ => None,
        });
        [(Self::CLUES, Value::Integer(self.clues().into()))].into_iter().chain(of_run).chain(self.analysed())
    }

    /// The fields that do not follow from the run.
    pub(crate) fn analysed(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.layout
            .analysed
            .iter()
            .map(Field::name)
            .zip(self.analysed.iter().map(|held| held.value(&self.layout.ordering)))
    }

    /// How the run ended.
    pub fn status(&self) -> Status {
        self.outcome.status
    }

    /// The number of givens. For pencil marks, the number of cells with one candidate.
    pub fn clues(&self) -> u8 {
        self.outcome.clues
    }

    /// The highest grade among the techniques that fired, if the puzzle is solved.
    pub fn grade(&self) -> Option<Grade> {
        self.run().grade()
    }

    /// The technique that ends the shortest prefix of the ordering that solves the puzzle. A grid that was
    /// full already has none.
    pub fn hardest(&self) -> Option<&Technique> {
        self.run().hardest()
    }

    /// The techniques that fired, in the ordering's order, if the puzzle is solved or stuck.
    pub fn used(&self) -> Option<Vec<&Technique>> {
        self.techniques("used")
    }

    /// The number of open cells at the end, if the puzzle is solved or stuck.
    pub fn open(&self) -> Option<u8> {
        self.run().if_run().map(|outcome| outcome.open)
    }

    /// The number of candidates in the open cells, if the puzzle is solved or stuck.
    pub fn candidates(&self) -> Option<u16> {
        self.run().if_run().map(|outcome| outcome.candidates)
    }

    /// How often each technique of [`used`](Self::used) fired. Needs [`counts`](crate::Classifier::counts).
    pub fn sweeps(&self) -> Option<Vec<(&Technique, u16)>> {
        let Value::Sweeps(sweeps) = self.get("sweeps")? else { return None };
        Some(sweeps.iter().collect())
    }

    /// The techniques without which the ordering no longer solves the puzzle, if it is solved. Needs
    /// [`essential`](crate::Classifier::essential).
    pub fn essential(&self) -> Option<Vec<&Technique>> {
        self.techniques("essential")
    }

    fn run(&self) -> TechniqueRecord<'_> {
        let Self { outcome, essential, .. } = *self;
        TechniqueRecord { ordering: &self.layout.ordering, outcome, sweeps: &self.sweeps, essential }
    }

    fn techniques(&self, field: &str) -> Option<Vec<&Technique>> {
        let Value::Techniques(list) = self.get(field)? else { return None };
        Some(list.iter().collect())
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Vec::from_iter(self.fields()))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = out.debug_struct("Record");
        self.fields().fold(&mut record, |record, (name, value)| record.field(name, &value)).finish()
    }
}
