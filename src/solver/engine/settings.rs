//! What an engine is asked to do.

use crate::solver::catalogue::{Ordering, Tactics, Technique};
use crate::solver::simd::Backend;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub ordering: Ordering,
    pub backend: Backend,
    /// Count how often each technique fired.
    pub counts: bool,
    /// Find the techniques without which a solved puzzle gets stuck.
    pub essential: bool,
    /// Call a stalled puzzle stuck without counting its solutions. Uniqueness techniques and rules still count first.
    pub assume_unique: bool,
}

impl Settings {
    /// The most puzzles worth giving an engine at once.
    pub(crate) fn batch_limit(&self) -> usize {
        let limits = self.ordering.techniques().iter().map(Technique::batch_limit);
        limits.min().unwrap_or(Tactics::PLAIN.batch_limit)
    }

    /// How many sweep counts each outcome has.
    pub(super) fn stride(&self) -> usize {
        if self.counts { self.ordering.techniques().len() } else { 0 }
    }
}
