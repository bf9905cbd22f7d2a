//! The kinds of figure that all reports have.

use distrs::Normal;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// A count for every name of some list, in that list's order, zeros included.
pub(crate) type Counts = IndexMap<String, u64>;

/// A measured value and its confidence interval, of 95% unless said otherwise. Too few samples give no estimate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The standard errors on each side of a 95% interval.
    pub(crate) const Z: f64 = 1.959_964;

    /// The chance that each of so many intervals may miss, for all to hold with 95% confidence by Bonferroni's rule.
    pub(crate) fn risk_among(intervals: usize) -> f64 {
        0.05 / intervals.max(1) as f64
    }

    /// [`Self::Z`] for that risk.
    pub(crate) fn z_among(intervals: usize) -> f64 {
        Normal::ppf(1.0 - Self::risk_among(intervals) / 2.0, 0.0, 1.0)
    }

    /// `part` of `total`, with Wilson's interval for `z` standard errors.
    pub(crate) fn share(part: u64, total: u64, z: f64) -> Option<Self> {
        let count = total as f64;
        let value = part as f64 / count;
        let centre = value + z * z / (2.0 * count);
        let scale = 1.0 + z * z / count;
        let margin = z * (value * (1.0 - value) / count + z * z / (4.0 * count * count)).sqrt();
        let [low, high] = [centre - margin, centre + margin].map(|end| end / scale);
        (total > 0).then(|| Self { value, low: low.min(value).max(0.0), high: high.max(value).min(1.0) })
    }

    pub(crate) fn around(value: f64, margin: f64) -> Option<Self> {
        (value + margin).is_finite().then_some(Self { value, low: value - margin, high: value + margin })
    }

    pub(crate) fn spans(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
