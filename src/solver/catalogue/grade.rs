//! How hard a technique is for a person.

use std::fmt;
use std::str::FromStr;

use super::error::{OrderingErrorKind, ParseOrderingError};

/// How hard a technique is, and so a puzzle that uses it. Harder grades compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Singles.
    Easy,
    /// Box and line interactions, and subsets.
    Medium,
    /// Fish, wings, turbot fish and uniqueness patterns.
    Hard,
    /// Chains, colouring, large finned fish and almost locked sets.
    Fiendish,
    /// Forcing chains and trials.
    Extreme,
}

impl Grade {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish, Self::Extreme];

    /// As records spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
            Self::Extreme => "extreme",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = ParseOrderingError;

    fn from_str(text: &str) -> Result<Self, ParseOrderingError> {
        let grade = Self::ALL.into_iter().find(|grade| grade.name() == text.trim());
        grade.ok_or_else(|| ParseOrderingError(OrderingErrorKind::Grade(text.to_owned())))
    }
}
