//! The techniques to try, in order.

use std::fmt;
use std::str::FromStr;

use super::error::{OrderingErrorKind, ParseOrderingError};
use super::rows::{PRESETS, ROWS};
use super::{Grade, Technique, TechniqueSet};

/// The techniques to try, in order. A run always sweeps the first one that changes the grid.
///
/// Its text is a comma-separated list of techniques and presets. A technique named twice keeps its first place
/// and spelling, and there may be 128 different ones. The default is the preset `human`.
///
/// ```
/// use ninefold::Ordering;
///
/// let ordering: Ordering = "hidden-single,singles,xy-chain:10".parse()?;
/// assert_eq!(ordering.to_string(), "hidden-single,naked-single,xy-chain:10");
/// # Ok::<(), ninefold::ParseOrderingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ordering(Vec<Technique>);

impl Ordering {
    /// As many as a [`TechniqueSet`] has places.
    pub(crate) const MAX_LEN: usize = u128::BITS as usize;

    /// Reads an ordering that may name these [rules](crate::rules).
    ///
    /// # Errors
    ///
    /// A name is unknown or missing, a limit will not do, or there are too many techniques.
    pub fn parse_with(text: &str, rules: &[Technique]) -> Result<Self, ParseOrderingError> {
        let mut ordering = Self(Vec::new());
        ordering.append(text, rules).map_err(ParseOrderingError)?;
        Ok(ordering)
    }

    /// Its techniques, with presets written out and repeats dropped.
    pub fn techniques(&self) -> &[Technique] {
        &self.0
    }

    /// The name and the definition of each preset.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
        PRESETS.iter().copied()
    }

    /// Drops repeats. There may be no technique at all, but no more than [`Self::MAX_LEN`].
    pub(crate) fn from_techniques(techniques: impl IntoIterator<Item = Technique>) -> Self {
        let mut ordering = Self(Vec::new());
        techniques.into_iter().for_each(|technique| ordering.push(technique));
        assert!(ordering.0.len() <= Self::MAX_LEN);
        ordering
    }

    /// The places of the techniques that pass a test.
    pub(crate) fn places(&self, test: impl Fn(&Technique) -> bool) -> TechniqueSet {
        (0..self.0.len()).filter(|&place| test(&self.0[place])).collect()
    }

    pub(crate) fn without(&self, place: usize) -> Self {
        self.only(TechniqueSet(!(1 << place)))
    }

    pub(crate) fn only(&self, places: TechniqueSet) -> Self {
        Self::from_techniques(places.iter().map_while(|place| self.0.get(place).cloned()))
    }

    /// The grade of a puzzle that these techniques solved.
    pub(crate) fn grade(&self, used: TechniqueSet) -> Grade {
        used.iter().map(|place| self.0[place].grade()).max().unwrap_or(Grade::Easy)
    }

    fn push(&mut self, technique: Technique) {
        if !self.0.contains(&technique) {
            self.0.push(technique);
        }
    }

    fn append(&mut self, list: &str, rules: &[Technique]) -> Result<(), OrderingErrorKind> {
        for name in list.split(',').map(str::trim) {
            match Self::presets().find(|&(preset, _)| preset == name) {
                Some((_, definition)) => self.append(definition, &[])?,
                None => self.push(Technique::parse(name, rules, |name| not_a_technique(name, rules))?),
            }
            if self.0.len() > Self::MAX_LEN {
                return Err(OrderingErrorKind::TooLong);
            }
        }
        Ok(())
    }
}

fn not_a_technique(name: &str, rules: &[Technique]) -> OrderingErrorKind {
    let presets = || Ordering::presets().map(|(preset, _)| preset);
    match presets().find(|&preset| preset == name) {
        Some(preset) => OrderingErrorKind::NoLimit(preset.into()),
        None if name.is_empty() => OrderingErrorKind::Blank,
        None => OrderingErrorKind::unknown(
            "technique or preset",
            name,
            ROWS.iter().map(|row| row.name).chain(presets()).chain(rules.iter().map(Technique::name)),
        ),
    }
}

impl Default for Ordering {
    fn default() -> Self {
        "human".parse().expect("presets are valid")
    }
}

impl FromStr for Ordering {
    type Err = ParseOrderingError;

    fn from_str(text: &str) -> Result<Self, ParseOrderingError> {
        Self::parse_with(text, &[])
    }
}

impl fmt::Display for Ordering {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0.iter().map(Technique::name).collect::<Vec<_>>().join(","))
    }
}
