//! Distributions, stored whole so that they add up, and the percentiles derived from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many puzzles had each value. Values that none had are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Histogram(pub BTreeMap<u64, u64>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Percentiles {
    pub min: u64,
    pub p50: u64,
    pub p90: u64,
    pub p99: u64,
    pub max: u64,
}

impl Histogram {
    /// From the counts of the values 0, 1, 2 and so on.
    pub(crate) fn from_counts(counts: &[u64]) -> Self {
        Self((0..).zip(counts.iter().copied()).filter(|&(_, count)| count > 0).collect())
    }

    /// Exact for values under 2048. `None` if nothing was counted.
    pub(crate) fn percentiles(&self) -> Option<Percentiles> {
        let &min = self.0.keys().next()?;
        let &max = self.0.keys().next_back()?;
        let mut hdr = hdrhistogram::Histogram::<u64>::new_with_max(max.max(2), 3).ok()?;
        for (&value, &count) in &self.0 {
            hdr.saturating_record_n(value, count);
        }
        let at = |quantile| hdr.value_at_quantile(quantile).min(max);
        Some(Percentiles { min, p50: at(0.5), p90: at(0.9), p99: at(0.99), max })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_ranks() {
        let one_to_a_thousand = Histogram((1..=1000).map(|value| (value, 1)).collect());
        let expected = Percentiles { min: 1, p50: 500, p90: 900, p99: 990, max: 1000 };
        assert_eq!(one_to_a_thousand.percentiles(), Some(expected));
        assert_eq!(Histogram::from_counts(&[3]).percentiles().map(|zeros| zeros.p99), Some(0));
        assert_eq!(Histogram::from_counts(&[0, 0]).percentiles(), None);
    }
}
