//! A technique with its chain limit.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::error::{OrderingErrorKind, ParseOrderingError};
use super::rows::{FoundBy, Limit, ROWS, TechniqueRow};
use super::{CountFirst, Grade, Shape, Tactics};
use crate::solver::allowance::OutOfTime;
use crate::solver::technique::{Findings, Scope, View};

/// A solving technique, such as `x-wing` or `xy-chain:10`.
///
/// Techniques are equal when they mean the same, however they are spelled. A chain's limit is from 2 to 999. It
/// counts cells, but strong links in an `aic` and sets in an `als-chain`. That of a `braid` counts placements, and may be 1.
///
/// ```
/// use ninefold::{Grade, Technique};
///
/// let chain: Technique = "xy-chain:6".parse()?;
/// assert_eq!((chain.name(), chain.grade()), ("xy-chain:6", Grade::Fiendish));
/// assert_eq!(chain, "xy-chain".parse()?);
/// # Ok::<(), ninefold::ParseOrderingError>(())
/// ```
#[derive(Clone)]
pub struct Technique {
    row: &'static TechniqueRow,
    limit: usize,
    name: Cow<'static, str>,
}

impl Technique {
    /// Beyond any chain that repeats no candidate.
    pub(super) const MAX_LIMIT: usize = 999;

    /// Every technique, from easy to hard. Chains have their default limit.
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(Self::plain)
    }

    /// Its name as it was spelled, with the limit if one was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How hard it is for a person.
    pub fn grade(&self) -> Grade {
        self.row.grade
    }

    /// Its pattern in a few words.
    pub fn summary(&self) -> &'static str {
        self.row.summary
    }

    /// Whether its name may end in `:N`, the greatest length of a chain.
    pub fn takes_limit(&self) -> bool {
        matches!(self.row.limit, Limit::Chosen { .. })
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.row.shape
    }

    #[inline]
    pub(crate) fn tactics(&self) -> &'static Tactics {
        &self.row.tactics
    }

    #[inline]
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.shape(), Shape::NakedSingle | Shape::HiddenSingle)
    }

    /// Whether it is this technique. A chain's name without a limit stands for that chain with any.
    pub(crate) fn stands_for(&self, other: &Self) -> bool {
        self == other || self.name == other.row.name
    }

    /// Whether it relies on there being one solution, so that a count must come first.
    #[inline]
    pub(crate) fn assumes_uniqueness(&self) -> bool {
        self.row.tactics.count == CountFirst::Needed
    }

    /// The greatest length of its chains, or 0 if it is not a chain.
    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    /// Adds one sweep to the findings. A trial finds nothing here: engines run those.
    #[inline]
    pub(crate) fn find(&self, position: &View, findings: &mut Findings) -> Result<(), OutOfTime> {
        let scope = Scope { limit: self.limit };
        match self.row.found_by {
            FoundBy::Finder(find) => find(position, scope, findings),
            FoundBy::TimedFinder(find) => find(position, scope, findings)?,
            FoundBy::Engine => {}
        }
        Ok(())
    }

    fn plain(row: &'static TechniqueRow) -> Self {
        let (Limit::Fixed(limit) | Limit::Chosen { default: limit, .. }) = row.limit;
        Self { row, limit, name: row.name.into() }
    }

    /// Reads `name` or `name:N`. `unknown` makes the error if there is no such name.
    pub(super) fn parse(
        text: &str,
        unknown: impl FnOnce(&str) -> OrderingErrorKind,
    ) -> Result<Self, OrderingErrorKind> {
        let (name, limit) = text.split_once(':').map_or((text, None), |(name, limit)| (name, Some(limit)));
        let row = ROWS.iter().find(|row| row.name == name).ok_or_else(|| unknown(name))?;
        let Some(limit) = limit else { return Ok(Self::plain(row)) };
        let Limit::Chosen { least, step, .. } = row.limit else {
            return Err(OrderingErrorKind::NoLimit(row.name));
        };
        match limit.parse() {
            Ok(cells @ ..=Self::MAX_LIMIT) if cells >= least && !limit.starts_with('+') => {
                Ok(Self { row, limit: cells - cells % step, name: text.to_owned().into() })
            }
            _ => Err(OrderingErrorKind::Limit { name: row.name, least, limit: limit.to_owned() }),
        }
    }

    pub(crate) fn meaning(&self) -> (&'static str, usize) {
        (self.row.name, self.limit)
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Technique {}

impl Hash for Technique {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl FromStr for Technique {
    type Err = ParseOrderingError;

    fn from_str(text: &str) -> Result<Self, ParseOrderingError> {
        let unknown =
            |name: &str| OrderingErrorKind::unknown("technique", name, ROWS.iter().map(|row| row.name));
        Self::parse(text.trim(), unknown).map_err(ParseOrderingError)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.name)
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Technique({self})")
    }
}
