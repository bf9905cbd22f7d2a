//! The kinds of figure that all reports have.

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
    pub(crate) fn spans(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
