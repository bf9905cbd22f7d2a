//! Where a lane engine spends its time, and how full its lanes are.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A part of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// The singles that lead the ordering, which run together.
    Singles,
    /// By its place in the ordering.
    Technique(usize),
    Count,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub time: Duration,
    /// Puzzles swept by a finder, or by a part that keeps its own lanes.
    pub alone: u64,
    /// Puzzles swept in lanes. `lanes` counts all lanes of those sweeps, busy or idle.
    pub in_lanes: u64,
    pub lanes: u64,
}

/// Measures nothing unless it is on, since reading the clock costs as much as a short finder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub is_on: bool,
    pub parts: BTreeMap<Part, Effort>,
}

impl Profile {
    #[inline(always)]
    pub(super) fn start(&self) -> Option<Instant> {
        self.is_on.then(Instant::now)
    }

    #[inline(always)]
    pub(super) fn note_alone(&mut self, start: Option<Instant>, part: Part, puzzles: usize) {
        if let Some(start) = start {
            self.effort_since(start, part).alone += puzzles as u64;
        }
    }

    #[inline(always)]
    pub(super) fn note_lanes(&mut self, start: Option<Instant>, part: Part, busy: usize, lanes: usize) {
        if let Some(start) = start {
            let effort = self.effort_since(start, part);
            effort.in_lanes += busy as u64;
            effort.lanes += lanes as u64;
        }
    }

    #[cold]
    fn effort_since(&mut self, start: Instant, part: Part) -> &mut Effort {
        let time = start.elapsed();
        let effort = self.parts.entry(part).or_default();
        effort.time += time;
        effort
    }
}
