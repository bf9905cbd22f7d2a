//! A stage of techniques, each swept once: in lanes where it can be, and else by its finder.

use super::Outcomes;
use super::plan::{Kernel, Step, Sweeps};
use super::profile::Part;
use super::screens::Screening;
use crate::solver::grid::{Digits, Position};
use crate::solver::lanes::{Interaction, Lanes, Packed};
use crate::solver::simd::Vector;
use crate::solver::technique::{Findings, View};

/// Where a stage's puzzles go, and where what fired on them is noted.
pub(super) struct Exits<'a> {
    pub fired: &'a mut Vec<Packed>,
    pub passed: &'a mut Vec<Packed>,
    pub outcomes: &'a mut Outcomes,
    /// By slot. Empty until a count has run.
    pub proofs: &'a [Option<Box<Proof>>],
}

/// What a count has shown of a puzzle: from its start, there is this solution and no other.
pub(super) struct Proof {
    pub start: Position,
    pub solution: Position,
}

impl Sweeps {
    /// Takes the `waiting` lanes through the steps that run in lanes, and leaves the lanes packed. `slots` holds
    /// each lane's slot in the outcomes.
    #[inline(always)]
    pub(super) fn run_kernels<V: Vector>(
        &self,
        lanes: &mut Lanes<V>,
        mut waiting: V,
        slots: &[u32],
        exits: &mut Exits,
    ) {
        let entered = waiting;
        for step in &self.steps[..self.in_lanes] {
            if let Some(kernel) = &step.kernel
                && waiting.any()
            {
                let start = exits.outcomes.profile.start();
                let fired = kernel.sweep(lanes, waiting);
                let part = Part::Technique(step.place);
                exits.outcomes.profile.note_lanes(start, part, waiting.count(), V::LANES);
                for lane in fired.lanes() {
                    exits.outcomes.note_sweep(slots[lane] as usize, step.place);
                }
                waiting &= !fired;
            }
        }
        lanes.pack();
        lanes.unload(entered & !waiting, exits.fired);
        lanes.unload(waiting, exits.passed);
    }

    /// Takes at most one load of puzzles through the other steps.
    #[inline(always)]
    pub(super) fn run_finders<V: Vector>(
        &self,
        lanes: &mut Lanes<V>,
        screening: &mut Screening,
        states: &[Packed],
        exits: &mut Exits,
    ) {
        let steps = &self.steps[self.in_lanes..];
        if self.runs_screens {
            screening.update(lanes, states, &mut exits.outcomes.profile);
        }
        let all_screened = steps.iter().all(|step| step.screen.is_some());
        for state in states {
            let found = screening.found(state);
            if all_screened && found.iter().fold(Digits::NONE, |all, &digits| all | digits).is_empty() {
                exits.passed.push(*state);
            } else {
                find(steps, state, found, exits);
            }
        }
    }

    /// Takes one puzzle through all steps, without lanes.
    pub(super) fn run_alone(&self, screening: &mut Screening, state: &Packed, exits: &mut Exits) {
        if self.runs_screens {
            screening.skip(state);
        }
        find(&self.steps, state, &[], exits);
    }
}

/// `screened` holds the digits that each screen let through, or nothing if the screens did not run.
#[inline(always)]
fn find(steps: &[Step], state: &Packed, screened: &[Digits], exits: &mut Exits) {
    let mut position = state.position();
    let start = exits.proofs.get(state.tag()).and_then(Option::as_ref).map(|proof| &proof.start);
    let (view, mut findings) = (View::new(&position).with_unique_start(start), Findings::new());
    for step in steps {
        let digits = *step.screen.and_then(|screen| screened.get(screen)).unwrap_or(&Digits::ALL);
        if digits.is_empty() {
            continue;
        }
        let start = exits.outcomes.profile.start();
        step.technique.find(&view, digits, &mut findings);
        exits.outcomes.profile.note_alone(start, Part::Technique(step.place), 1);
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
    fn sweep<V: Vector>(&self, lanes: &mut Lanes<V>, waiting: V) -> V {
        match self {
            Self::NakedSingle | Self::HiddenSingle => {
                let naked = V::all_if(matches!(self, Self::NakedSingle));
                lanes.survey();
                lanes.place_singles(waiting & naked, waiting & !naked).placed
            }
            Self::Interaction(Interaction::Pointing) => lanes.sweep_interactions(waiting, V::NONE),
            Self::Interaction(Interaction::Claiming) => lanes.sweep_interactions(V::NONE, waiting),
            Self::Sets(of_each_size) => {
                for &sets in of_each_size {
                    lanes.find_sets(sets, 9, waiting);
                }
                lanes.apply()
            }
            Self::XyWing => {
                lanes.find_xy_wings(waiting);
                lanes.apply()
            }
            Self::XyzWing => {
                lanes.find_xyz_wings(waiting);
                lanes.apply()
            }
        }
    }
}
