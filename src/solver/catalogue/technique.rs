//! A technique with its chain limit.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::error::{OrderingErrorKind, ParseOrderingError};
use super::rows::{FoundBy, Limit, PRESETS, ROWS, RULE, TechniqueRow};
use super::{CountFirst, Grade, Shape, Tactics};
use crate::solver::allowance::Stopped;
use crate::solver::technique::rule::{self, Rule};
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
    own: Option<Arc<OwnRule>>,
}

struct OwnRule {
    grade: Grade,
    // Without the wrapper, no type that holds a technique could cross `catch_unwind`.
    rule: AssertUnwindSafe<Box<dyn Rule>>,
}

impl Technique {
    /// Beyond any chain that repeats no candidate.
    pub(super) const MAX_LIMIT: usize = 999;

    /// Every technique, from easy to hard. Chains have their default limit.
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(Self::plain)
    }

    /// A [rule of your own](crate::rules) as a technique. Its name stands for it, so give each rule another.
    ///
    /// # Errors
    ///
    /// The name is taken, or is not a letter and then up to 39 letters, digits, `-` and `_`.
    pub fn from_rule(name: &str, grade: Grade, rule: impl Rule) -> Result<Self, ParseOrderingError> {
        // These stand in for a technique in reports.
        const RESERVED: [&str; 8] = [
            "solved",
            "stuck",
            "no-solution",
            "multiple-solutions",
            "malformed",
            "timed-out",
            "given",
            "null",
        ];
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.len() <= 40
            && name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'));
        let mut taken = ROWS.iter().map(|row| row.name).chain(PRESETS.iter().map(|it| it.0)).chain(RESERVED);
        if !is_word {
            return Err(ParseOrderingError(OrderingErrorKind::RuleName(name.into())));
        }
        if taken.any(|it| it.eq_ignore_ascii_case(name)) {
            return Err(ParseOrderingError(OrderingErrorKind::Taken(name.into())));
        }
        let own = OwnRule { grade, rule: AssertUnwindSafe(Box::new(rule)) };
        Ok(Self { row: &RULE, limit: 0, name: name.to_owned().into(), own: Some(Arc::new(own)) })
    }

    /// Reads the name of a built-in technique, or of one of the `rules`. These may be all techniques of an ordering.
    ///
    /// # Errors
    ///
    /// The name is unknown, or its limit will not do.
    pub fn parse_with(text: &str, rules: &[Self]) -> Result<Self, ParseOrderingError> {
        let known = || ROWS.iter().map(|row| row.name).chain(rules.iter().map(Self::name));
        Self::parse(text.trim(), rules, |name| OrderingErrorKind::unknown("technique", name, known()))
            .map_err(ParseOrderingError)
    }

    /// Its name as it was spelled, with the limit if one was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How hard it is for a person.
    pub fn grade(&self) -> Grade {
        self.own.as_ref().map_or(self.row.grade, |own| own.grade)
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

    /// The same for a name, which may be that of a rule.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        name.parse::<Self>().map_or(self.name == name, |named| named.stands_for(self))
    }

    #[inline]
    pub(crate) fn is_rule(&self) -> bool {
        self.own.is_some()
    }

    /// Whether it runs only once a count has found exactly one solution.
    #[inline]
    pub(crate) fn needs_one_solution(&self) -> bool {
        self.row.tactics.count == CountFirst::Needed
    }

    /// Whether its reasoning is known to rely on there being one solution.
    pub(crate) fn assumes_uniqueness(&self) -> bool {
        self.needs_one_solution() && !self.is_rule()
    }

    /// See [`Tactics::batch_limit`].
    pub(crate) fn batch_limit(&self) -> usize {
        const FOR_ONE_CALL_EACH: Duration = Duration::from_millis(50);
        let cost = self.own.as_ref().map_or(Duration::ZERO, |own| own.rule.cost());
        (FOR_ONE_CALL_EACH.div_duration_f64(cost) as usize).clamp(1, self.row.tactics.batch_limit)
    }

    /// The greatest length of its chains, or 0 if it is not a chain.
    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    /// Adds one sweep to the findings. A trial finds nothing here: engines run those.
    #[inline]
    pub(crate) fn find(&self, position: &View, findings: &mut Findings) -> Result<(), Stopped> {
        let scope = Scope { limit: self.limit };
        match self.row.found_by {
            FoundBy::Finder(find) => find(position, scope, findings),
            FoundBy::TimedFinder(find) => find(position, scope, findings)?,
            FoundBy::Engine => {}
            FoundBy::Rule => {
                let own = self.own.as_ref().expect("only `from_rule` takes this row");
                rule::sweep(&self.name, &**own.rule, position, findings)?;
            }
        }
        Ok(())
    }

    fn plain(row: &'static TechniqueRow) -> Self {
        let (Limit::Fixed(limit) | Limit::Chosen { default: limit, .. }) = row.limit;
        Self { row, limit, name: row.name.into(), own: None }
    }

    /// Reads `name` or `name:N`. `unknown` makes the error if there is no such name.
    pub(super) fn parse(
        text: &str,
        rules: &[Self],
        unknown: impl FnOnce(&str) -> OrderingErrorKind,
    ) -> Result<Self, OrderingErrorKind> {
        let (name, limit) = text.split_once(':').map_or((text, None), |(name, limit)| (name, Some(limit)));
        if let Some(rule) = rules.iter().find(|rule| rule.is_rule() && rule.name == name) {
            return if limit.is_some() {
                Err(OrderingErrorKind::NoLimit(name.into()))
            } else {
                Ok(rule.clone())
            };
        }
        let row = ROWS.iter().find(|row| row.name == name).ok_or_else(|| unknown(name))?;
        let Some(limit) = limit else { return Ok(Self::plain(row)) };
        let Limit::Chosen { least, step, .. } = row.limit else {
            return Err(OrderingErrorKind::NoLimit(name.into()));
        };
        match limit.parse() {
            Ok(cells @ ..=Self::MAX_LIMIT) if cells >= least && !limit.starts_with('+') => {
                Ok(Self { row, limit: cells - cells % step, name: text.to_owned().into(), own: None })
            }
            _ => Err(OrderingErrorKind::Limit { name: row.name, least, limit: limit.to_owned() }),
        }
    }

    pub(crate) fn meaning(&self) -> (&str, usize) {
        (if self.is_rule() { &self.name } else { self.row.name }, self.limit)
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
        Self::parse_with(text, &[])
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
