//! The scale that a report was made with.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::schema::AppliedScale;
use crate::schema::fields::Grading;
use crate::solver::Ordering;

/// The scale, as far as the counts depend on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StoredScale {
    /// That of a built-in one, or of its file. Scales that differ only in this are the same.
    pub name: String,
    /// For each technique of the ordering, unless the scale has none.
    pub weights: IndexMap<String, u32>,
    /// Its `[[level]]` tables.
    pub level: Vec<StoredLevel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StoredLevel {
    pub name: String,
    #[serde(rename = "where")]
    pub tests: Vec<String>,
}

impl StoredScale {
    pub(crate) fn new(applied: &AppliedScale, ordering: &Ordering) -> Self {
        let names = ordering.techniques().iter().map(ToString::to_string);
        let level = applied.tables().map(|(name, tests)| StoredLevel {
            name: name.into(),
            tests: tests.map(ToString::to_string).collect(),
        });
        Self {
            name: applied.scale.name().into(),
            weights: names.zip(applied.weights().iter().copied()).collect(),
            level: level.collect(),
        }
    }

    /// The place of a level in the scale's order. Any other name comes last.
    pub(crate) fn rank(&self, name: &str) -> usize {
        self.level.iter().position(|level| level.name == name).unwrap_or(usize::MAX)
    }
}
