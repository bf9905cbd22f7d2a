//! Cuts an ordering into stages. Each stage has a queue, and runs when that can fill the lanes.
//!
//! A puzzle on which a technique fires goes back to the first stage, and any other goes on to the next.
//! `docs/architecture.md` shows those of `human`.

use super::Settings;
use super::kernels::LaneSweep;
use crate::solver::catalogue::{CountFirst, Frequency, Kernel, Method, Technique};
use crate::solver::lanes::X_CHAIN_CELLS;

pub(super) struct Plan {
    /// The singles at the head of the ordering, which open the first stage.
    pub singles: Singles,
    pub stages: Vec<Stage>,
    pub assumes_uniqueness: bool,
}

/// The places of the singles that lead the ordering.
#[derive(Clone, Copy, Default)]
pub(super) struct Singles {
    pub naked: Option<usize>,
    pub hidden: Option<usize>,
}

pub(super) enum Stage {
    Sweeps(Sweeps),
    /// Counts solutions. Only puzzles with exactly one go on.
    Count,
    Trial {
        place: usize,
        depth: usize,
    },
}

#[derive(Default)]
pub(super) struct Sweeps {
    pub steps: Vec<Step>,
    /// How many of the steps, from the first, run in lanes.
    pub in_lanes: usize,
}

pub(super) struct Step {
    pub place: usize,
    pub technique: Technique,
    pub kernel: Option<LaneSweep>,
    /// Whether it removes only what an X-chain of up to [`X_CHAIN_CELLS`] does.
    pub is_short_x_chain: bool,
}

impl Plan {
    pub(super) fn new(settings: &Settings) -> Self {
        let techniques = settings.ordering.techniques();
        let mut plan = Self {
            singles: Singles::leading(techniques),
            stages: vec![Stage::Sweeps(Sweeps::default())],
            assumes_uniqueness: techniques.iter().any(Technique::assumes_uniqueness),
        };
        let mut frequency = Frequency::Constant;
        for (place, technique) in techniques.iter().enumerate().skip(plan.singles.len()) {
            let tactics = technique.tactics();
            match tactics.count {
                CountFirst::Needless => {}
                CountFirst::Helpful if settings.assume_unique => {}
                CountFirst::Helpful | CountFirst::Needed => plan.count_once(),
            }
            match tactics.method {
                Method::Trial(depth) => plan.stages.push(Stage::Trial { place, depth }),
                Method::Finder | Method::Kernel { .. } => {
                    let previous = std::mem::replace(&mut frequency, tactics.frequency);
                    plan.add_sweep(technique, &techniques[..place], previous == frequency);
                }
            }
        }
        if !settings.assume_unique {
            plan.count_once();
        }
        plan
    }

    fn count_once(&mut self) {
        if !self.stages.iter().any(|stage| matches!(stage, Stage::Count)) {
            self.stages.push(Stage::Count);
        }
    }

    fn add_sweep(&mut self, technique: &Technique, earlier: &[Technique], may_join: bool) {
        let kernel = LaneSweep::new(technique, earlier);
        // Once the puzzles have left the lanes for a finder, a kernel needs a new stage.
        let can_take = |last: &Sweeps| kernel.is_none() || last.is_all_in_lanes();
        if !(may_join && matches!(self.stages.last(), Some(Stage::Sweeps(last)) if can_take(last))) {
            self.stages.push(Stage::Sweeps(Sweeps::default()));
        }
        let Some(Stage::Sweeps(sweeps)) = self.stages.last_mut() else { unreachable!("one was just made") };
        sweeps.in_lanes += usize::from(kernel.is_some());
        let is_short_x_chain = technique.tactics().is_x_chain && technique.limit() <= X_CHAIN_CELLS;
        sweeps.steps.push(Step {
            place: earlier.len(),
            technique: technique.clone(),
            kernel,
            is_short_x_chain,
        });
    }
}

impl Singles {
    pub(super) fn leading(techniques: &[Technique]) -> Self {
        let mut singles = Self::default();
        for (place, technique) in techniques.iter().enumerate() {
            let kernel = technique.tactics().kernel();
            if kernel == Some(Kernel::NakedSingle) {
                singles.naked = Some(place);
            } else if kernel == Some(Kernel::HiddenSingle) {
                singles.hidden = Some(place);
            } else {
                break;
            }
        }
        singles
    }

    pub(super) fn len(self) -> usize {
        usize::from(self.naked.is_some()) + usize::from(self.hidden.is_some())
    }
}

impl Sweeps {
    pub(super) fn is_all_in_lanes(&self) -> bool {
        self.in_lanes == self.steps.len()
    }
}
