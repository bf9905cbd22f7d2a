//! The fields that a learned scale may test, as whole numbers.

use crate::classifier::Classifier;
use crate::error::Error;
use crate::schema::fields::{Facts, Terms};
use crate::schema::{Field, FieldType, Scale, Value};
use crate::solver::allowance::Stopped;
use crate::solver::analysis::Analyses;
use crate::solver::{Backend, Puzzle};

/// Null counts as above all values, since it mostly means that the ordering is stuck.
pub(super) const NULL: u32 = u32::MAX;

/// The fields that no ordering changes, each with the value from which on all count as the same. Higher ratings take
/// long to work out, and few archives have levels up there.
const OF_THE_PUZZLE: [(&str, u32); 4] = [("clues", NULL), ("effort", NULL), ("er", 90), ("b", 6)];

/// The fields under one ordering. Where two tests do equally well, the earlier field is taken.
pub(super) struct Features {
    pub classifier: Classifier,
    pub fields: Vec<(Field, u32)>,
}

/// A column for each field, with its value in each row.
#[derive(Default)]
pub(super) struct Table {
    pub columns: Vec<Vec<u32>>,
}

impl Features {
    /// `grade` and `hardest` come first, then the fields of the puzzle.
    const FIRST_OF_THE_PUZZLE: usize = 2;

    pub(super) fn of_each_ordering(
        chosen: Option<&Classifier>,
        further: &[Field],
        backend: Backend,
    ) -> Result<Vec<Self>, Error> {
        for field in further {
            field.require("learn from", |field| {
                matches!(field.kind(), FieldType::Integer | FieldType::Decimal)
                    && field.default_limit().is_none()
            })?;
        }
        let classifiers = match chosen {
            Some(classifier) => vec![classifier.clone()],
            None => {
                let hodoku: Scale = "hodoku".parse()?;
                let preset = |name: &str| Classifier::new(name.parse().expect("presets are valid"));
                vec![preset("expert"), preset("graded"), Classifier::new(hodoku.ordering()).scale(&hodoku)?]
            }
        };
        classifiers.into_iter().map(|classifier| Self::new(classifier.backend(backend), further)).collect()
    }

    fn new(classifier: Classifier, further: &[Field]) -> Result<Self, Error> {
        let is_meant = |field: &Field| field.check(classifier.terms(field));
        further.iter().try_for_each(is_meant)?;
        let mut fields = Vec::from(["grade", "hardest"].map(|name| (Field::named(name), NULL)));
        fields.extend(OF_THE_PUZZLE.map(|(name, limit)| (Field::named(name), limit)));
        let of_moves =
            ["moves", "cost"].map(Field::named).into_iter().filter(|field| is_meant(field).is_ok());
        let of_techniques = classifier.ordering().techniques().iter().map(Field::moves_of);
        for field in of_moves.chain(further.iter().cloned()).chain(of_techniques) {
            if !fields.iter().any(|(known, _)| *known == field) {
                fields.push((field, NULL));
            }
        }
        Ok(Self { classifier, fields })
    }

    pub(super) fn batch_limit(kinds: &[Self]) -> usize {
        let limits =
            kinds.iter().map(|it| it.classifier.batch_limit(it.fields.iter().map(|(field, _)| field)));
        limits.min().unwrap_or(1)
    }

    fn is_of_the_puzzle(place: usize) -> bool {
        (Self::FIRST_OF_THE_PUZZLE..Self::FIRST_OF_THE_PUZZLE + OF_THE_PUZZLE.len()).contains(&place)
    }

    /// For one thread. Only the first works out the fields of the puzzle.
    pub(super) fn analyses(kinds: &[Self]) -> Vec<Analyses> {
        let of_kind = |(number, kind): (usize, &Self)| {
            let mut analyses = Analyses::default();
            for (place, (field, limit)) in kind.fields.iter().enumerate() {
                if let Some(reading) =
                    field.origin().analysis().filter(|_| number == 0 || !Self::is_of_the_puzzle(place))
                {
                    reading.add_to(&mut analyses, Terms { limit: *limit, ..kind.classifier.terms(field) });
                }
            }
            analyses
        };
        kinds.iter().enumerate().map(of_kind).collect()
    }

    pub(super) fn measure(
        kinds: &[Self],
        analyses: &mut [Analyses],
        puzzles: &[Puzzle],
    ) -> Result<Vec<Table>, Stopped> {
        analyses.iter_mut().try_for_each(|it| it.run(puzzles))?;
        let table = |(kind, own): (&Self, &Analyses)| {
            let column = |(place, (field, limit)): (usize, &(Field, u32))| {
                let source = if Self::is_of_the_puzzle(place) { &analyses[0] } else { own };
                let values = field.values(Facts::new(puzzles, source)).expect("its analysis has run");
                let names = kind.names(place);
                (0..puzzles.len())
                    .map(|slot| number(values(slot), &names).map_or(NULL, |it| it.min(*limit)))
                    .collect()
            };
            Table { columns: kind.fields.iter().enumerate().map(column).collect() }
        };
        Ok(kinds.iter().zip(&*analyses).map(table).collect())
    }

    pub(super) fn no_rows(&self) -> Table {
        Table { columns: vec![Vec::new(); self.fields.len()] }
    }

    /// The words that a field can be, if it is no number.
    fn names(&self, place: usize) -> Vec<&str> {
        let (field, _) = &self.fields[place];
        (field.definition().choices)(self.classifier.terms(field))
    }

    /// A value of the field at this place, as a test spells it.
    pub(super) fn spelled(&self, place: usize, value: u32) -> String {
        match self.fields[place].0.kind() {
            FieldType::Name => self.names(place)[value as usize].into(),
            FieldType::Decimal => format!("{}.{}", value / 10, value % 10),
            _ => value.to_string(),
        }
    }
}

fn number(value: Value, names: &[&str]) -> Option<u32> {
    match value {
        Value::Integer(number) => Some(number as u32),
        Value::Decimal(number) => Some((number * 10.0).round() as u32),
        Value::Name(name) => names.iter().position(|it| *it == name).map(|place| place as u32),
        _ => None,
    }
}

impl Table {
    /// Whether a row's puzzle has exactly one solution, as only those have an effort.
    pub(super) fn is_proper(&self, row: usize) -> bool {
        self.columns[Features::FIRST_OF_THE_PUZZLE + 1][row] != NULL
    }

    pub(super) fn push_from(&mut self, other: &Self, row: usize) {
        self.columns.iter_mut().zip(&other.columns).for_each(|(own, other)| own.push(other[row]));
    }
}
