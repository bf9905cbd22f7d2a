//! Each puzzle's trial depth, and its rating within that depth.

use serde::{Deserialize, Serialize};

use super::salvage::Salvage;
use super::solution::Solution;
use super::{Analysis, Cost, Setup};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::{Ordering, Shape};
use crate::solver::engine::{Engine, Settings, Status};
use crate::solver::grid::Puzzle;
use crate::solver::hierarchy::least_length;
use crate::solver::simd::Backend;

/// No trial goes deeper than 3, so this stands for all beyond.
const BEYOND_TRIALS: u32 = 4;

pub(crate) struct Hierarchy {
    backend: Backend,
    /// The limit up to which the depth is wanted, and the limits for B, BxB and BxBB. 0 means not wanted.
    pub depth_limit: u32,
    pub length_limits: [u32; 3],
    engine: Option<(Engine, Ordering)>,
    salvage: Salvage<Option<Rank>>,
    /// `None` without exactly one solution.
    pub ranks: Vec<Option<Rank>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rank {
    pub depth: u32,
    /// The least length of braids that solves the puzzle inside `depth - 1` levels of trials.
    length: u32,
}

impl Rank {
    /// How long braids must be inside so many levels of trials, if any length will do.
    pub(crate) fn length_within(self, trials: u32) -> Option<u32> {
        (self.depth <= trials + 1).then_some(if self.depth <= trials { 0 } else { self.length })
    }
}

impl Analysis for Hierarchy {
    type Needs = Solution;
    type Stored = Option<Rank>;

    fn cost(_: Setup) -> Cost {
        Cost(512)
    }

    fn new(setup: Setup) -> Self {
        Self {
            backend: setup.settings.backend,
            depth_limit: 0,
            length_limits: [0; 3],
            engine: None,
            salvage: Salvage::default(),
            ranks: Vec::new(),
        }
    }

    fn run(&mut self, puzzles: &[Puzzle], solution: &Solution) -> Result<(), Stopped> {
        // B exists up to depth 1, BxB up to 2 and BxBB up to 3. So each needs the depth to be known one level
        // further.
        let asked = (2..).zip(self.length_limits).filter(|&(_, limit)| limit > 0).map(|(depth, _)| depth);
        let deepest = asked.fold(self.depth_limit, u32::max).clamp(1, BEYOND_TRIALS);
        let (engine, ordering) = self.engine.get_or_insert_with(|| {
            let all: Ordering = "trial-deep".parse().expect("presets are valid");
            let ordering = Ordering::from_techniques(all.techniques()[..=deepest as usize].iter().cloned());
            (
                Engine::new(&Settings {
                    ordering: ordering.clone(),
                    backend: self.backend,
                    ..Settings::default()
                }),
                ordering,
            )
        });
        let proper = Vec::from_iter((0..puzzles.len()).filter_map(|slot| Some((slot, solution.only(slot)?))));
        let outcomes =
            engine.classify(&Vec::from_iter(proper.iter().map(|&(slot, _)| puzzles[slot].clone())))?;
        self.salvage.fill(&mut self.ranks, puzzles, |slot| {
            let Ok(place) = proper.binary_search_by_key(&slot, |&(slot, _)| slot) else { return Ok(None) };
            let solution = proper[place].1;
            let outcome = outcomes.get(place);
            let depth = match outcome.used.last().map(|place| ordering.techniques()[place].shape()) {
                _ if outcome.status != Status::Solved => deepest,
                Some(Shape::Trial(depth)) => depth as u32,
                _ => 0,
            };
            let length =
                match (depth as usize).checked_sub(1).and_then(|it| Some((it, *self.length_limits.get(it)?)))
                {
                    Some((trials, limit @ 1..)) => least_length(&puzzles[slot], solution, trials, limit)?,
                    _ => 0,
                };
            Ok(Some(Rank { depth, length }))
        })
    }

    fn stored(&self, slot: usize) -> Option<Rank> {
        self.ranks[slot]
    }

    fn restore(&mut self, ranks: Vec<Option<Rank>>) {
        self.ranks = ranks;
    }
}
