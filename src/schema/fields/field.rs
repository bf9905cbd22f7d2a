//! A field, as users name it.

use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, ptr};

use super::definition::{Definition, Origin, Presence};
#[cfg(feature = "jobs")]
use super::table::{COPIED, SCORED};
use super::table::{KEPT, TABLE};
use super::value::FieldType;
use crate::error::{Error, one_named};

/// A field of a record. It has the same name in every format, in tests and in Python.
///
/// `kept.NAME` is the column or key `NAME` of the list that a puzzle comes from.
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
    /// The whole name of a kept column.
    kept: Option<Arc<str>>,
}

impl Field {
    const KEPT_PREFIX: &str = "kept.";

    /// Every field but the kept columns, in the order of a record.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|definition| Self { definition, kept: None })
    }

    /// The name that it is parsed from.
    pub fn name(&self) -> &str {
        self.kept.as_deref().unwrap_or(self.definition.name)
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
        Self { definition: &KEPT, kept: Some(format!("{}{column}", Self::KEPT_PREFIX).into()) }
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn of_score() -> [Self; 6] {
        SCORED.each_ref().map(|definition| Self { definition, kept: None })
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn of_copy() -> [Self; 2] {
        COPIED.each_ref().map(|definition| Self { definition, kept: None })
    }

    /// One that the table is known to have.
    #[cfg(feature = "jobs")]
    pub(crate) fn named(name: &str) -> Self {
        name.parse().expect("it is in the table")
    }

    /// `NAME`, if it is `kept.NAME`.
    pub fn kept_column(&self) -> Option<&str> {
        self.kept.as_deref()?.strip_prefix(Self::KEPT_PREFIX)
    }

    pub(crate) fn definition(&self) -> &'static Definition {
        self.definition
    }

    pub(crate) fn origin(&self) -> Origin {
        self.definition.origin
    }

    /// The name of the option that sets its limit, such as `max_b`.
    pub fn limit_option(&self) -> String {
        format!("max_{self}")
    }

    /// Sorts fields as a record has them. Kept columns tie.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let place = TABLE.iter().position(|definition| ptr::eq(definition, self.definition));
        (matches!(self.origin(), Origin::Error), place.unwrap_or(TABLE.len()))
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim_start();
        if let Some(column) = name.strip_prefix(Self::KEPT_PREFIX).filter(|column| !column.is_empty()) {
            return Ok(Self::kept(column));
        }
        let definition =
            one_named("field", name.trim_end(), TABLE.iter().chain([&KEPT]).map(|it| (it.name, it)))?;
        Ok(Self { definition, kept: None })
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
