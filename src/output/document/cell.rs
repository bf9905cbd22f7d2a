//! One cell of a table: text for people, and the number behind it for spreadsheets.

use crate::schema::Estimate;
use crate::text::{grouped, percent};

/// A figure before any rounding. One that is shown as a percentage is a fraction here: 5% is 0.05.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Count(u64),
    /// A count, with its share of some total.
    Part(u64, f64),
    Real(f64),
    Estimate(Estimate),
}

#[derive(Clone, Debug)]
pub(crate) struct TableCell {
    pub text: String,
    /// A share or an interval, which follows the text in brackets. It may be empty.
    pub aside: String,
    pub content: Content,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content {
    /// The text only stands in for a missing figure.
    Unknown,
    Text,
    Number(Number),
}

impl TableCell {
    /// What stands for a figure that is not known.
    pub(crate) const UNKNOWN: &str = "-";

    pub(crate) fn unknown() -> Self {
        Self { content: Content::Unknown, ..Self::text(Self::UNKNOWN) }
    }

    pub(crate) fn text(text: &str) -> Self {
        Self { text: text.into(), aside: String::new(), content: Content::Text }
    }

    fn of(number: Number, text: String) -> Self {
        Self { text, aside: String::new(), content: Content::Number(number) }
    }

    pub(crate) fn count(count: u64) -> Self {
        Self::of(Number::Count(count), grouped(count))
    }

    /// Such as `41.0%`.
    pub(crate) fn share(count: u64, total: u64) -> Self {
        if total == 0 {
            return Self::unknown();
        }
        Self::of(Number::Real(count as f64 / total as f64), percent(count, total) + "%")
    }

    /// Such as `4,099 (41.0%)`.
    pub(crate) fn part(count: u64, total: u64) -> Self {
        if total == 0 {
            return Self::count(count);
        }
        let number = Number::Part(count, count as f64 / total as f64);
        Self { aside: percent(count, total) + "%", ..Self::of(number, grouped(count)) }
    }

    pub(crate) fn real(value: Option<f64>, show: fn(f64) -> String) -> Self {
        match value {
            Some(value) if value.is_finite() => Self::of(Number::Real(value), show(value)),
            _ => Self::unknown(),
        }
    }

    /// Such as `1.20 (1.15 to 1.25)`.
    pub(crate) fn estimate(estimate: Option<Estimate>, show: fn(f64) -> String) -> Self {
        let Some(estimate) = estimate else { return Self::unknown() };
        let aside = format!("{} to {}", show(estimate.low), show(estimate.high));
        Self { aside, ..Self::of(Number::Estimate(estimate), show(estimate.value)) }
    }

    /// Such as `×1.20 (1.15 to 1.25)`.
    pub(crate) fn factor(ratio: Option<Estimate>, show: fn(f64) -> String) -> Self {
        let mut cell = Self::estimate(ratio, show);
        if ratio.is_some() {
            cell.text.insert(0, '×');
        }
        cell
    }

    pub(crate) fn number(&self) -> Option<Number> {
        match self.content {
            Content::Number(number) => Some(number),
            Content::Unknown | Content::Text => None,
        }
    }

    pub(crate) fn interval(&self) -> Option<Estimate> {
        if let Some(Number::Estimate(estimate)) = self.number() { Some(estimate) } else { None }
    }

    /// The text and its aside.
    pub(crate) fn whole_text(&self) -> String {
        if self.aside.is_empty() { self.text.clone() } else { format!("{} ({})", self.text, self.aside) }
    }
}
