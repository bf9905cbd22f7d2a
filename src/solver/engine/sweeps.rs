//! A stage of techniques, each swept once: in lanes where it can be, and else by its finder.

use super::Outcomes;
use super::plan::{Step, Sweeps};
use super::profile::Part;
use super::screens::Screening;
use crate::solver::grid::{Digits, Position};
use crate::solver::lanes::{InPlanes, InWords, Lanes, Packed, Slot};
use crate::solver::simd::Vector;
use crate::solver::technique::{Findings, View};

/// Where a stage's puzzles go, and where what fired on them is noted.
pub(super) struct Exits<'a> {
    pub fired: &'a mut Vec<Packed<Slot>>,
    pub passed: &'a mut Vec<Packed<Slot>>,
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
    /// Takes the `waiting` lanes through the steps that run in lanes, and on to the exits. `slots` holds
    /// each lane's slot in the outcomes.
    #[inline(always)]
    pub(super) fn run_kernels<'a, V: Vector>(
        &self,
        mut planes: InPlanes<'a, V, Slot>,
        mut waiting: V,
        slots: &[u32],
        exits: &mut Exits,
    ) -> InWords<'a, V, Slot> {
        let entered = waiting;
        for step in &self.steps[..self.in_lanes] {
            if let Some(kernel) = &step.kernel
                && waiting.any()
            {
                let start = exits.outcomes.profile.start();
                let fired = kernel.run(&mut planes, waiting);
                let part = Part::Technique(step.place);
                exits.outcomes.profile.note_lanes(start, part, waiting.count(), V::LANES);
                for lane in fired.lanes() {
                    exits.outcomes.note_sweep(slots[lane] as usize, step.place);
                }
                waiting &= !fired;
            }
        }
        let words = planes.pack();
        words.unload(entered & !waiting, exits.fired);
        words.unload(waiting, exits.passed);
        words
    }

    /// Takes at most one load of puzzles through the other steps.
    #[inline(always)]
    pub(super) fn run_finders<V: Vector>(
        &self,
        lanes: &mut Lanes<V>,
        screening: &mut Screening,
        states: &[Packed<Slot>],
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
    pub(super) fn run_alone(&self, screening: &mut Screening, state: &Packed<Slot>, exits: &mut Exits) {
        if self.runs_screens {
            screening.skip(state);
        }
        find(&self.steps, state, &[], exits);
    }
}

/// `screened` holds the digits that each screen let through, or nothing if the screens did not run.
#[inline(always)]
fn find(steps: &[Step], state: &Packed<Slot>, screened: &[Digits], exits: &mut Exits) {
    let mut position = state.position();
    let proof = exits.proofs.get(state.slot()).and_then(Option::as_ref);
    let view = View::new(&position).with_unique_start(proof.map(|proof| &proof.start));
    let (view, mut findings) = (view.with_solution(proof.map(|proof| &proof.solution)), Findings::new());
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
            exits.outcomes.note_sweep(state.slot(), step.place);
            return exits.fired.push(state.with_position(&position));
        }
    }
    exits.passed.push(*state);
}
