//! The values of fields, and their types.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::solver::{Ordering, Puzzle, Technique, TechniqueSet};

/// The kind of [`Value`] that a field has where it applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldType {
    /// [`Value::Boolean`].
    Boolean,
    /// [`Value::Integer`], below 2³¹.
    Integer,
    /// [`Value::Integer`] of any size, which numbers the records.
    Position,
    /// [`Value::Decimal`].
    Decimal,
    /// [`Value::Name`].
    Name,
    /// [`Value::Text`].
    Text,
    /// [`Value::Grid`].
    Grid,
    /// [`Value::Techniques`].
    Techniques,
    /// [`Value::Sweeps`].
    Sweeps,
}

impl FieldType {
    /// As `ninefold fields` lists it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Position => "position",
            Self::Decimal => "decimal",
            Self::Name => "name",
            Self::Text => "text",
            Self::Grid => "grid",
            Self::Techniques => "techniques",
            Self::Sweeps => "sweeps",
        }
    }
}

/// What one field holds in one record. Through serde it is what JSON Lines have.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Value};
///
/// let record = Classifier::default().classify(&Puzzle::random_minimal(1));
/// let Some(Value::Techniques(used)) = record.get("used") else { unreachable!() };
/// assert!(used.iter().any(|technique| technique.name() == "hidden-single"));
/// assert_eq!(record.get("clues"), Some(Value::Integer(record.clues().into())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The field does not apply.
    Null,
    /// Yes or no.
    Boolean(bool),
    /// A whole number.
    Integer(u64),
    /// A number with one decimal.
    Decimal(f64),
    /// One of a few words, such as a status, a grade or a technique.
    Name(&'a str),
    /// Any text.
    Text(&'a str),
    /// A puzzle or a solution.
    Grid(&'a Puzzle),
    /// Some techniques of the ordering.
    Techniques(TechniqueList<'a>),
    /// A count for each technique, such as how often it fired.
    Sweeps(SweepCounts<'a>),
}

impl<'a> Value<'a> {
    /// `counts` go by place in the ordering.
    pub(crate) fn by_technique(ordering: &'a Ordering, counts: Option<&'a [u16]>) -> Self {
        let Some(counts) = counts else { return Self::Null };
        let places = (0..counts.len()).filter(|&place| counts[place] > 0).collect();
        Self::Sweeps(SweepCounts { used: TechniqueList { ordering, places }, counts })
    }

    pub(crate) fn integer(number: Option<impl Into<u64>>) -> Self {
        number.map_or(Self::Null, |number| Self::Integer(number.into()))
    }

    pub(super) fn tenths(tenths: Option<u8>) -> Self {
        tenths.map_or(Self::Null, |tenths| Self::Decimal(f64::from(tenths) / 10.0))
    }
}

/// Some techniques of an ordering, in [`Value::Techniques`].
#[derive(Clone, Copy, PartialEq)]
pub struct TechniqueList<'a> {
    pub(crate) ordering: &'a Ordering,
    pub(crate) places: TechniqueSet,
}

impl<'a> TechniqueList<'a> {
    /// In the ordering's order.
    pub fn iter(self) -> impl Iterator<Item = &'a Technique> + Clone {
        self.places.iter().map(move |place| &self.ordering.techniques()[place])
    }
}

impl fmt::Debug for TechniqueList<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

impl Serialize for TechniqueList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter().map(Technique::name)).serialize(serializer)
    }
}

/// A count for each technique of an ordering, in [`Value::Sweeps`].
#[derive(Clone, Copy, PartialEq)]
pub struct SweepCounts<'a> {
    pub(crate) used: TechniqueList<'a>,
    pub(crate) counts: &'a [u16],
}

impl<'a> SweepCounts<'a> {
    /// Those above 0, in the ordering's order.
    pub fn iter(self) -> impl Iterator<Item = (&'a Technique, u16)> + Clone {
        let TechniqueList { ordering, places } = self.used;
        places.iter().map(move |place| (&ordering.techniques()[place], self.counts[place]))
    }

    /// A count for each technique of the ordering, zeros included.
    pub fn by_place(self) -> &'a [u16] {
        self.counts
    }
}

impl fmt::Debug for SweepCounts<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for SweepCounts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(Vec::from_iter(self.iter().map(|(technique, count)| (technique.name(), count))))
    }
}
