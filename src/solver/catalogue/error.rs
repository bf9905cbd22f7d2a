//! What can be wrong with the name of a technique, an ordering or a grade.

use super::{Ordering, Technique};

/// Why a text is not an [`Ordering`], a [`Technique`] or a [`Grade`](super::Grade).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseOrderingError(pub(super) OrderingErrorKind);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum OrderingErrorKind {
    #[error("unknown {what} {name:?}{}", .nearest.as_ref().map(|it| format!("; did you mean {it:?}?")).unwrap_or_default())]
    Unknown { what: &'static str, name: String, nearest: Option<String> },
    #[error("unknown grade {0:?}; the grades are easy, medium, hard, fiendish and extreme")]
    Grade(String),
    #[error("a name is missing: list techniques or presets with one comma between them")]
    Blank,
    #[error("{0} takes no limit: only chains do, as in xy-chain:10")]
    NoLimit(String),
    #[error("{0:?} cannot name a rule: use a letter, and then up to 39 letters, digits, - and _")]
    RuleName(String),
    #[error("{0} means something already, so give the rule another name")]
    Taken(String),
    #[error("the limit of {name} must be a number from {least} to {}, not {limit:?}", Technique::MAX_LIMIT)]
    Limit { name: &'static str, least: usize, limit: String },
    #[error("an ordering can have at most {} techniques", Ordering::MAX_LEN)]
    TooLong,
}

impl ParseOrderingError {
    /// Whether the name is unknown, and far from all that are known.
    pub(crate) fn may_name_a_rule(&self) -> bool {
        matches!(self.0, OrderingErrorKind::Unknown { nearest: None, .. })
    }
}

impl OrderingErrorKind {
    /// Suggests the one of `known` that is nearest to `name`, unless all are far off.
    pub(super) fn unknown<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let typed = name.to_lowercase();
        let likeness = |known: &str| {
            let edits = strsim::normalized_damerau_levenshtein(&typed, known);
            if typed.len() >= 3 && known.contains(&typed) { edits.max(0.7) } else { edits }
        };
        let scored = known.map(|known| (likeness(known), known)).filter(|&(likeness, _)| likeness >= 0.5);
        let nearest = scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, known)| known.into());
        Self::Unknown { what, name: name.to_owned(), nearest }
    }
}
