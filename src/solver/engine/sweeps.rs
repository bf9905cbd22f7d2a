//! A stage of techniques, each swept once: in lanes where it can be, and else by its finder.

use super::Outcomes;
use super::kernels::Shared;
use super::plan::{Step, Sweeps};
use super::profile::Part;
use super::proofs::Proofs;
use crate::solver::allowance::Stopped;
use crate::solver::lanes::{InPlanes, InWords, Packed, Slot};
use crate::solver::simd::Vector;
use crate::solver::technique::{Findings, View};

/// Where a stage's puzzles go, and where what fired on them is noted.
pub(super) struct Exits<'a> {
    pub fired: &'a mut Vec<Packed<Slot>>,
    pub passed: &'a mut Vec<Packed<Slot>>,
    pub outcomes: &'a mut Outcomes,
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
        let mut shared = Shared::NOTHING;
        for step in &self.steps[..self.in_lanes] {
            if let Some(kernel) = &step.kernel
                && waiting.any()
            {
                let start = exits.outcomes.profile.start();
                let fired = kernel.run(&mut planes, waiting, &mut shared);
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
}

/// Takes one puzzle through steps without lanes, and on to the exits.
#[inline(always)]
pub(super) fn run_finders(
    steps: &[Step],
    state: &Packed<Slot>,
    proofs: &Proofs,
    exits: &mut Exits,
) -> Result<(), Stopped> {
    let mut position = state.position();
    let view = View::knowing(&position, proofs.start(state.slot()), proofs.solution(state.slot()));
    let mut findings = Findings::new();
    for step in steps {
        if step.is_short_x_chain && !state.may_have_short_x_chain() {
            continue;
        }
        let start = exits.outcomes.profile.start();
        step.technique.find(&view, &mut findings).map_err(|stopped| stopped.in_slot(state.slot()))?;
        exits.outcomes.profile.note_alone(start, Part::Technique(step.place), 1);
        if !findings.is_empty() {
            findings.apply_to(&mut position);
            exits.outcomes.note_sweep(state.slot(), step.place);
            exits.fired.push(state.with_position(&position));
            return Ok(());
        }
    }
    exits.passed.push(*state);
    Ok(())
}
