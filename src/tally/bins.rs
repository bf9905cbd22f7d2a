//! Counts in a vector.

use crate::schema::Histogram;

/// Counts by a small number, such as a value or a place in the ordering. Grows as needed.
#[derive(Clone, Default)]
pub(super) struct Bins(pub Vec<u64>);

impl Bins {
    #[inline]
    pub(super) fn add(&mut self, bin: usize, count: u64) {
        if bin >= self.0.len() {
            self.0.resize(bin + 1, 0);
        }
        self.0[bin] += count;
    }

    pub(super) fn from_histogram(Histogram(counts): &Histogram) -> Self {
        let mut bins = Self::default();
        counts.iter().for_each(|(&value, &count)| bins.add(value as usize, count));
        bins
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(bin, &count)| self.add(bin, count));
    }

    pub(super) fn get(&self, bin: usize) -> u64 {
        self.0.get(bin).copied().unwrap_or(0)
    }

    pub(super) fn histogram(&self) -> Histogram {
        Histogram::from_counts(&self.0)
    }
}
