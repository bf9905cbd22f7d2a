//! The totals that `score` adds to a report.

use serde::{Deserialize, Serialize};

use super::groups::{Grouped, Groups, rank};
use super::scale::StoredScale;
use super::{Counts, Estimate};
use crate::schema::Score;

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
    pub by: Grouped<Accuracy>,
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
        Self { accuracy: Estimate::share(self.correct, self.answers, Estimate::Z), ..self }
    }

    fn is_possible(&self) -> bool {
        self.correct <= self.answers
            && self.blanks_right <= self.blanks.min(self.cells_right)
            && self.blanks.max(self.cells_right) <= self.answers.saturating_mul(81)
    }
}

impl ScoreTotals {
    pub(crate) const GIVEN: &str = "given";

    pub(crate) fn merge(&mut self, other: &Self) {
        (self.all, self.unreadable) = (self.all.plus(&other.all), self.unreadable + other.unreadable);
        other
            .first_wrong
            .iter()
            .for_each(|(need, count)| *self.first_wrong.entry(need.clone()).or_default() += count);
        self.by.merge(&other.by, Accuracy::default, |ours, theirs| *ours = ours.plus(theirs));
    }

    /// With its intervals, and all values in their order.
    pub(crate) fn finished(mut self, ordering: &[String], scale: Option<&StoredScale>) -> Self {
        self.first_wrong.sort_by_cached_key(|need, _| (need != Self::GIVEN, rank(need, ordering)));
        Self {
            all: self.all.estimated(),
            by: self.by.map(|sum| sum.estimated()).sorted(ordering, scale),
            ..self
        }
    }

    /// Whether the counts of a stored report can all be true.
    pub(super) fn adds_up_to(&self, answers: u64) -> bool {
        let sum = |groups: &Groups<Accuracy>| groups.values().fold(Accuracy::default(), Accuracy::plus);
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
            && self.by.fields().all(|(_, groups)| is_whole(groups))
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
