//! A field, as users name it.

use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, ptr};

use super::definition::{BySlot, Definition, Facts, Origin, Presence, Terms};
#[cfg(feature = "jobs")]
use super::table::{COPIED, QUOTA, SCORED};
use super::table::{KEPT, MOVES_OF, TABLE};
use super::value::FieldType;
use crate::error::{Error, one_named};
use crate::solver::Technique;

/// A field of a record. It has the same name in every format, in tests and in Python.
///
/// `kept.NAME` is the column or key `NAME` of the list that a puzzle comes from, and `moves.NAME` counts the moves of
/// the technique `NAME`.
///
/// ```
/// use ninefold::{Field, FieldType};
///
/// let canon: Field = "canon".parse()?;
/// assert_eq!((canon.kind(), canon.is_standard()), (FieldType::Grid, false));
/// for field in Field::all() {
///     println!("{field}: {}", field.description());
/// }
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    definition: &'static Definition,
    /// The whole name, where the definition's ends in `NAME`.
    name: Option<Arc<str>>,
}

impl Field {
    const KEPT_PREFIX: &str = "kept.";
    const MOVES_PREFIX: &str = "moves.";

    /// Every field but `moves.NAME` and `kept.NAME`, in the order of a record.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|definition| Self { definition, name: None })
    }

    /// The name that it is parsed from.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.definition.name)
    }

    /// The kind of its values.
    pub fn kind(&self) -> FieldType {
        self.definition.kind
    }

    /// Its meaning in a few words.
    pub fn description(&self) -> &'static str {
        self.definition.description
    }

    /// Whether records have it without being asked.
    pub fn is_standard(&self) -> bool {
        matches!(self.definition.presence, Presence::Always)
    }

    /// For a number that is only counted up to a [limit](crate::Classifier::limit), the default of that.
    pub fn default_limit(&self) -> Option<u32> {
        self.definition.limit
    }

    /// The field `kept.NAME` for this column or key.
    pub fn kept(column: &str) -> Self {
        Self { definition: &KEPT, name: Some(format!("{}{column}", Self::KEPT_PREFIX).into()) }
    }

    /// The field `moves.NAME` for this technique.
    pub fn moves_of(technique: &Technique) -> Self {
        Self::moves_named(technique.name())
    }

    fn moves_named(technique: &str) -> Self {
        Self { definition: &MOVES_OF, name: Some(format!("{}{technique}", Self::MOVES_PREFIX).into()) }
    }

    /// `moves.NAME` and `kept.NAME` themselves, for a list of all fields.
    pub fn patterns() -> [Self; 2] {
        [&MOVES_OF, &KEPT].map(|definition| Self { definition, name: None })
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn of_quota() -> Self {
        Self { definition: &QUOTA, name: None }
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn of_score() -> [Self; 6] {
        SCORED.each_ref().map(|definition| Self { definition, name: None })
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn of_copy() -> [Self; 2] {
        COPIED.each_ref().map(|definition| Self { definition, name: None })
    }

    /// One that the table is known to have.
    pub(crate) fn named(name: &str) -> Self {
        name.parse().expect("it is in the table")
    }

    /// `NAME`, if it is `kept.NAME`.
    pub fn kept_column(&self) -> Option<&str> {
        self.name.as_deref()?.strip_prefix(Self::KEPT_PREFIX)
    }

    pub(crate) fn definition(&self) -> &'static Definition {
        self.definition
    }

    pub(crate) fn origin(&self) -> Origin {
        self.definition.origin
    }

    /// `NAME`, if it is `moves.NAME`.
    fn technique(&self) -> Option<&str> {
        self.name.as_deref()?.strip_prefix(Self::MOVES_PREFIX)
    }

    /// Its value for each puzzle of a batch. `None` if that comes from the list, or `facts` lack the analysis.
    pub(crate) fn values<'a>(&self, facts: Facts<'a>) -> Option<BySlot<'a>> {
        self.origin().values(facts, self.technique())
    }

    /// Refuses terms under which it means nothing, such as `level` without a scale.
    pub(crate) fn check(&self, terms: Terms) -> Result<(), Error> {
        self.origin().analysis().map_or(Ok(()), |reading| reading.check(terms, self.technique()))
    }

    /// The name of the option that sets its limit, such as `max_b`.
    pub fn limit_option(&self) -> String {
        format!("max_{self}")
    }

    /// Sorts fields as a record has them. Kept columns tie, and so do the moves of techniques.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let place = TABLE.iter().position(|definition| ptr::eq(definition, self.definition));
        (
            matches!(self.origin(), Origin::Error),
            matches!(self.origin(), Origin::Kept),
            place.unwrap_or(TABLE.len()),
        )
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim_start();
        if let Some(column) = name.strip_prefix(Self::KEPT_PREFIX).filter(|column| !column.is_empty()) {
            return Ok(Self::kept(column));
        }
        // It may name a rule, so only the ordering can tell whether the technique exists.
        if let Some(technique) = name.strip_prefix(Self::MOVES_PREFIX) {
            return Ok(Self::moves_named(technique.trim()));
        }
        let all = TABLE.iter().chain([&MOVES_OF, &KEPT]);
        let definition = one_named("field", name.trim_end(), all.map(|it| (it.name, it)))?;
        Ok(Self { definition, name: None })
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Field {}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Field({self})")
    }
}
