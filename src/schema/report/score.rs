//! The totals that `score` adds to a report.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::scale::StoredScale;
use super::{Counts, Estimate};
use crate::schema::Score;
use crate::schema::fields::Key;
use crate::solver::{Grade, Status};

/// Answers by each value of a field, as text.
pub(crate) type Groups = IndexMap<String, Accuracy>;

/// The totals of the answers. A malformed or timed-out puzzle has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ScoreTotals {
    #[serde(flatten)]
    pub all: Accuracy,
    /// The answers that are missing or hold no grid. They count as wrong in every cell.
    pub unreadable: u64,
    /// Wrong grids by what their first wrong cell needs: a technique, `given`, or `stuck` if the ordering does not reach it.
    pub first_wrong: Counts,
    /// By field and value. Where `grade` and `hardest` are null, the status stands in. A field with over 1,000 values is null.
    pub by: IndexMap<String, Option<Groups>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Accuracy {
    pub answers: u64,
    pub correct: u64,
    /// The share that is correct, with Wilson's interval.
    pub accuracy: Option<Estimate>,
    pub cells_right: u64,
    pub blanks: u64,
    pub blanks_right: u64,
}

impl From<&Score<'_>> for Accuracy {
    fn from(score: &Score) -> Self {
        Self {
            answers: 1,
            correct: score.correct.into(),
            accuracy: None,
            cells_right: score.cells_right.into(),
            blanks: score.blanks.into(),
            blanks_right: score.blanks_right.into(),
        }
    }
}

impl Accuracy {
    /// It leaves `accuracy` for [`Self::estimated`].
    pub(crate) fn plus(self, other: &Self) -> Self {
        Self {
            answers: self.answers.saturating_add(other.answers),
            correct: self.correct.saturating_add(other.correct),
            accuracy: None,
            cells_right: self.cells_right.saturating_add(other.cells_right),
            blanks: self.blanks.saturating_add(other.blanks),
            blanks_right: self.blanks_right.saturating_add(other.blanks_right),
        }
    }

    pub(crate) fn estimated(self) -> Self {
        const Z: f64 = 1.959_964;
        let count = self.answers as f64;
        let value = self.correct as f64 / self.answers as f64;
        let centre = value + Z * Z / (2.0 * count);
        let scale = 1.0 + Z * Z / count;
        let margin = Z * (value * (1.0 - value) / count + Z * Z / (4.0 * count * count)).sqrt();
        let low = (centre - margin) / scale;
        let high = (centre + margin) / scale;
        let accuracy = (self.answers > 0).then(|| Estimate {
            value,
            low: low.clamp(0.0, value),
            high: high.clamp(value, 1.0),
        });
        Self { accuracy, ..self }
    }

    fn is_possible(&self) -> bool {
        self.correct <= self.answers
            && self.blanks_right <= self.blanks.min(self.cells_right)
            && self.blanks.max(self.cells_right) <= self.answers.saturating_mul(81)
    }
}

impl ScoreTotals {
    pub(crate) const MOST_VALUES: usize = 1000;
    pub(crate) const GIVEN: &str = "given";
    /// The group of any other null.
    pub(crate) const NULL: &str = "null";

    /// Adds to one group of a field, and gives the field up once it has too many.
    pub(crate) fn count(field: &mut Option<Groups>, value: &str, more: &Accuracy) {
        let Some(groups) = field else { return };
        let is_full = groups.len() >= Self::MOST_VALUES;
        match groups.get_mut(value) {
            Some(sum) => *sum = sum.plus(more),
            None if is_full => *field = None,
            None => drop(groups.insert(value.into(), *more)),
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        (self.all, self.unreadable) = (self.all.plus(&other.all), self.unreadable + other.unreadable);
        other
            .first_wrong
            .iter()
            .for_each(|(need, count)| *self.first_wrong.entry(need.clone()).or_default() += count);
        for (name, theirs) in &other.by {
            let ours = self.by.entry(name.clone()).or_insert_with(|| Some(Groups::new()));
            ours.take_if(|_| theirs.is_none());
            theirs.iter().flatten().for_each(|(value, more)| Self::count(ours, value, more));
        }
    }

    /// With its intervals, and all values in their order.
    pub(crate) fn finished(mut self, ordering: &[String], scale: Option<&StoredScale>) -> Self {
        let names = [Self::GIVEN]
            .into_iter()
            .chain(Grade::ALL.map(Grade::name))
            .chain(ordering.iter().map(|it| &**it));
        let names = Vec::from_iter(names.chain(Status::ALL.map(Status::name)));
        let rank = |value: &String| {
            let place = names.iter().position(|name| name == value).unwrap_or(usize::MAX);
            (place, value == Self::NULL, Key::of_text(value), value.clone())
        };
        self.first_wrong.sort_by_cached_key(|need, _| rank(need));
        for (field, groups) in &mut self.by {
            let Some(groups) = groups else { continue };
            let scale = scale.filter(|_| field == "level");
            groups.sort_by_cached_key(|value, _| (scale.map(|scale| scale.rank(value)), rank(value)));
            groups.values_mut().for_each(|sum| *sum = sum.estimated());
        }
        Self { all: self.all.estimated(), ..self }
    }

    /// Whether the counts of a stored report can all be true.
    pub(super) fn adds_up_to(&self, answers: u64) -> bool {
        let sum = |groups: &Groups| groups.values().fold(Accuracy::default(), Accuracy::plus);
        let is_whole = |groups| {
            sum(groups) == Accuracy { accuracy: None, ..self.all }
                && groups.values().all(Accuracy::is_possible)
        };
        self.all.answers == answers
            && self.all.is_possible()
            && self
                .first_wrong
                .values()
                .chain([&self.unreadable])
                .all(|&count| count <= answers - self.all.correct)
            && self.by.values().flatten().all(is_whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let interval = |correct, answers| {
            let it = Accuracy { correct, answers, ..Accuracy::default() }.estimated().accuracy?;
            Some(format!("{:.4} {:.4}", it.low, it.high))
        };
        assert_eq!(interval(81, 263).unwrap(), "0.2553 0.3662");
        assert_eq!(interval(0, 20).unwrap(), "0.0000 0.1611");
        assert_eq!(interval(0, 0), None);
    }
}
