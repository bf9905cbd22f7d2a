//! A stage of techniques, each swept once: in lanes where it can be, and else by its finder.

use super::Outcomes;
use super::plan::{Kernel, Screen, Step, Sweeps};
use crate::solver::grid::Digits;
use crate::solver::lanes::{Interaction, Lanes, Matrices, Packed};
use crate::solver::simd::Vector;
use crate::solver::technique::Findings;

/// Where a stage's puzzles go, and where what fired on them is noted.
pub(super) struct Exits<'a> {
    pub fired: &'a mut Vec<Packed>,
    pub passed: &'a mut Vec<Packed>,
    pub outcomes: &'a mut Outcomes,
}

impl Sweeps {
    /// Takes the `waiting` lanes through the stage. `slots` holds each lane's slot in the outcomes, and `digits`
    /// is scratch space. Leaves the lanes packed.
    #[inline(always)]
    pub(super) fn run<V: Vector>(
        &self,
        lanes: &mut Lanes<V>,
        mut waiting: V,
        slots: &[u32],
        digits: &mut Vec<Digits>,
        exits: &mut Exits,
    ) {
        let (entered, (lane_steps, finder_steps)) = (waiting, self.steps.split_at(self.in_lanes));
        for step in lane_steps {
            if let Some(kernel) = step.kernel
                && waiting.any()
            {
                let fired = kernel.sweep(lanes, waiting);
                for lane in fired.lanes() {
                    exits.outcomes.note_sweep(slots[lane] as usize, step.place);
                }
                waiting &= !fired;
            }
        }
        let screens = self.screens.len();
        digits.clear();
        digits.resize(screens * V::LANES, Digits::NONE);
        for (index, screen) in self.screens.iter().enumerate() {
            for (digit, found) in screen.run(lanes, waiting).into_iter().enumerate() {
                for lane in (found & waiting).lanes() {
                    digits[lane * screens + index].0 |= 1 << digit;
                }
            }
        }
        lanes.transpose();
        lanes.unload(entered & !waiting, exits.fired);
        if finder_steps.is_empty() {
            return lanes.unload(waiting, exits.passed);
        }
        for lane in waiting.lanes() {
            run_finders(finder_steps, &lanes.get(lane), &digits[lane * screens..][..screens], exits);
        }
    }

    /// Takes one puzzle through the stage, without lanes.
    pub(super) fn run_alone(&self, state: &Packed, exits: &mut Exits) {
        run_finders(&self.steps, state, &[], exits);
    }
}

/// `screened` holds the digits that each screen let through, or nothing if the screens did not run.
#[inline(always)]
fn run_finders(steps: &[Step], state: &Packed, screened: &[Digits], exits: &mut Exits) {
    let (mut position, mut findings) = (state.position(), Findings::new());
    for step in steps {
        let digits = *step.screen.and_then(|screen| screened.get(screen)).unwrap_or(&Digits::ALL);
        if digits.is_empty() {
            continue;
        }
        step.technique.find(&position, digits, &mut findings);
        if !findings.is_empty() {
            findings.apply_to(&mut position);
            exits.outcomes.note_sweep(state.tag(), step.place);
            return exits.fired.push(state.with_position(&position));
        }
    }
    exits.passed.push(*state);
}

impl Kernel {
    /// Returns those of `waiting` on which the technique fired.
    #[inline(always)]
    fn sweep<V: Vector>(self, lanes: &mut Lanes<V>, waiting: V) -> V {
        match self {
            Self::NakedSingle | Self::HiddenSingle => {
                let naked = V::all_if(self == Self::NakedSingle);
                lanes.survey();
                lanes.place_singles(waiting & naked, waiting & !naked).placed
            }
            Self::Interaction(Interaction::Pointing) => lanes.sweep_interactions(waiting, V::NONE),
            Self::Interaction(Interaction::Claiming) => lanes.sweep_interactions(V::NONE, waiting),
            Self::Matrices(matrices, sizes) => {
                find_in_matrices(lanes, matrices, sizes, waiting);
                lanes.apply()
            }
        }
    }
}

impl Screen {
    /// For each digit, the lanes in which it would be removed somewhere.
    #[inline(always)]
    fn run<V: Vector>(self, lanes: &mut Lanes<V>, waiting: V) -> [V; 9] {
        match self {
            Self::XChain => lanes.digits_with_x_chains(),
            Self::Matrices(matrices, sizes) => {
                find_in_matrices(lanes, matrices, sizes, waiting);
                lanes.discard()
            }
        }
    }
}

#[inline(always)]
fn find_in_matrices<V: Vector>(lanes: &mut Lanes<V>, matrices: Matrices, sizes: (usize, usize), waiting: V) {
    for size in sizes.0..=sizes.1 {
        lanes.find_in_matrices(matrices, size, waiting);
    }
}
