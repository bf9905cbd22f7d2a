//! Moves a batch of puzzles through the stages of a [`Plan`], so that each runs with full lanes.
//!
//! The plain algorithm takes one puzzle through the stages, and back to the first whenever a technique fires. Here
//! each stage has a queue of puzzles instead, and the next thing to do is the first of these that applies:
//!
//! 1. Run the latest stage of sweeps whose queue can fill the lanes. That keeps the queues short.
//! 2. Load fresh puzzles into the first stage.
//! 3. Run the stage of sweeps with the longest queue, so that the short queues have time to grow.
//! 4. Run a count or a trial. These do best with all their puzzles at once.

use std::hint::black_box;
use std::mem::take;

use super::plan::{Plan, Stage};
use super::profile::Part;
use super::proofs::Proofs;
use super::sweeps::{Exits, run_finders};
use super::{Outcomes, Settings, Status, partial_trials, trials};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Bands, Cells, Digit, Puzzle};
use crate::solver::lanes::{InPlanes, Lanes, Packed, Slot, TAGS};
use crate::solver::search::{Count, TreeSearch};
use crate::solver::simd::{Vector, vectorized};

/// With fewer puzzles than this, a stage is quicker through its finders than in lanes.
const WORTH_LANES: usize = 12;
/// The same for the first stage, where each of many rounds of singles would cost a whole vector.
const WORTH_ROUNDS: usize = 48;

pub(super) struct Scheduler<V> {
    plan: Plan,
    lanes: Lanes<V>,
    search: TreeSearch,
    /// One for each stage, and one for the puzzles that are through all of them.
    queues: Vec<Vec<Packed<Slot>>>,
    /// The slot of each lane's puzzle.
    slots: Vec<u32>,
    for_finders: Vec<Packed<Slot>>,
    proofs: Proofs,
}

impl<V: Vector> Scheduler<V> {
    pub(super) fn new(settings: &Settings) -> Self {
        let plan = Plan::new(settings);
        Self {
            queues: vec![Vec::new(); plan.stages.len() + 1],
            plan,
            lanes: Lanes::new(),
            search: TreeSearch::default(),
            slots: Vec::new(),
            for_finders: Vec::new(),
            proofs: Proofs::default(),
        }
    }

    /// Fills in `outcomes`, which must be freshly reset.
    pub(super) fn classify(&mut self, puzzles: &[Puzzle], outcomes: &mut Outcomes) -> Result<(), Stopped> {
        assert!(puzzles.len() <= TAGS, "batches keep to Settings::batch_limit");
        // A batch that ran out of time has left its puzzles in the queues.
        self.queues.iter_mut().for_each(Vec::clear);
        self.proofs.clear();
        let stages = 0..self.plan.stages.len();
        let mut fresh = puzzles;
        let mut counted: Option<usize> = None;
        loop {
            // The count runs only once every puzzle has reached it or ended. So a puzzle that reaches it later has
            // been counted already, and goes straight on.
            if let Some(stage) = counted {
                let [queue, passed] =
                    self.queues.get_disjoint_mut([stage, stage + 1]).expect("a queue follows each stage");
                passed.append(queue);
            }
            let is_ready = |&stage: &usize| {
                self.queues[stage].len() >= V::LANES && matches!(self.plan.stages[stage], Stage::Sweeps(_))
            };
            let stage = match stages.clone().rev().find(is_ready) {
                Some(stage) => stage,
                None if !fresh.is_empty() => {
                    let first_slot = puzzles.len() - fresh.len();
                    let loaded;
                    (loaded, fresh) = fresh.split_at(fresh.len().min(V::LANES));
                    self.open(Some((first_slot, loaded)), outcomes);
                    continue;
                }
                None => {
                    let waiting = stages.clone().rev().filter(|&stage| !self.queues[stage].is_empty());
                    let urgency = |&stage: &usize| match self.plan.stages[stage] {
                        Stage::Sweeps(_) => self.queues[stage].len(),
                        Stage::Count | Stage::Trial { .. } => 0,
                    };
                    let Some(stage) = waiting.max_by_key(urgency) else { break };
                    stage
                }
            };
            let start = outcomes.profile.start();
            let waiting = self.queues[stage].len();
            match self.plan.stages[stage] {
                Stage::Sweeps(_) if stage == 0 && waiting < WORTH_ROUNDS => self.open_alone(outcomes)?,
                Stage::Sweeps(_) if stage == 0 => self.open(None, outcomes),
                Stage::Sweeps(_) => self.sweep(stage, outcomes)?,
                Stage::Count => {
                    self.count(stage, puzzles, outcomes)?;
                    counted = Some(stage);
                    outcomes.profile.note_alone(start, Part::Count, waiting);
                }
                Stage::Trial { place, depth } => {
                    self.try_candidates(stage, place, depth, outcomes)?;
                    outcomes.profile.note_alone(start, Part::Technique(place), waiting);
                }
            }
        }
        vectorized!(V, || {
            for state in self.queues[stages.end].drain(..) {
                let (open, candidates) = state.open_and_candidates();
                let outcome = &mut outcomes.outcomes[state.slot()];
                (outcome.open, outcome.candidates) = (open as u8, candidates as u16);
                self.plan.singles.finish(outcome, Status::Stuck, state.used_singles());
            }
        });
        Ok(())
    }

    /// Runs the first stage on one load of the lanes: from its queue, or else the `fresh` puzzles, which come with
    /// the slot of the first.
    fn open(&mut self, fresh: Option<(usize, &[Puzzle])>, outcomes: &mut Outcomes) {
        let Self { plan, lanes, queues, slots, .. } = self;
        let (Stage::Sweeps(sweeps), [queue, passed, ..]) = (&plan.stages[0], &mut queues[..]) else { return };
        vectorized!(V, || {
            let (mut planes, live, survey) = if let Some((first_slot, puzzles)) = fresh {
                slots.clear();
                slots.extend(first_slot as u32..(first_slot + puzzles.len()) as u32);
                lanes.load_puzzles(puzzles, first_slot, queue)
            } else {
                let (mut planes, live) = load(lanes, queue, slots);
                planes.forget_x_chains();
                let survey = planes.survey();
                (planes, live, survey)
            };
            let standing = plan.singles.run(&mut planes, (live, survey), slots, outcomes);
            let mut exits = Exits { fired: queue, passed, outcomes };
            let words = sweeps.run_kernels(planes, standing.stalled, slots, &mut exits);
            words.unload(standing.active, queue);
            for lane in standing.solved.lanes() {
                let outcome = &mut outcomes.outcomes[slots[lane] as usize];
                plan.singles.finish(outcome, Status::Solved, words.used_singles(lane));
            }
        });
    }

    /// Runs the first stage on its whole queue, without lanes.
    fn open_alone(&mut self, outcomes: &mut Outcomes) -> Result<(), Stopped> {
        let Self { plan, queues, for_finders, proofs, .. } = self;
        let Stage::Sweeps(sweeps) = &plan.stages[0] else { return Ok(()) };
        let [fired, passed, ..] = &mut queues[..] else { return Ok(()) };
        for_finders.clear();
        for_finders.append(fired);
        for state in for_finders {
            let slot = state.slot();
            let mut bands = Bands::unswept(&state.position());
            plan.singles.add_used(&mut outcomes.outcomes[slot], state.used_singles());
            plan.singles.run_alone::<V>(&mut bands, slot, outcomes);
            if bands.has_contradiction() {
                continue;
            }
            if bands.is_full() {
                outcomes.outcomes[slot].status = Status::Solved;
                continue;
            }
            let used = plan.singles.used_in(outcomes.get(slot));
            let stalled = Packed::new(&bands.position(), Slot(slot)).with_used_singles(used);
            run_finders(&sweeps.steps, &stalled, proofs, &mut Exits { fired, passed, outcomes })?;
        }
        Ok(())
    }

    /// Runs a later stage of sweeps on one load of its queue.
    fn sweep(&mut self, stage: usize, outcomes: &mut Outcomes) -> Result<(), Stopped> {
        let Self { plan, lanes, queues, slots, for_finders, proofs, .. } = self;
        let Stage::Sweeps(sweeps) = &plan.stages[stage] else { return Ok(()) };
        let [fired, queue, passed] =
            queues.get_disjoint_mut([0, stage, stage + 1]).expect("a queue follows each stage");
        let mut exits = Exits { fired, passed, outcomes };
        if queue.len() < WORTH_LANES {
            return queue
                .drain(..)
                .try_for_each(|state| run_finders(&sweeps.steps, &state, proofs, &mut exits));
        }
        vectorized!(V, || {
            for_finders.clear();
            if sweeps.in_lanes == 0 {
                for_finders.extend(queue.drain(queue.len().saturating_sub(V::LANES)..));
            } else {
                let (planes, live) = load(lanes, queue, slots);
                let passed = if sweeps.is_all_in_lanes() { &mut *exits.passed } else { &mut *for_finders };
                sweeps.run_kernels(
                    planes,
                    live,
                    slots,
                    &mut Exits { fired: exits.fired, passed, outcomes: exits.outcomes },
                );
            }
            // Touch each puzzle's outcome and proof now, so that the cache misses overlap.
            for state in &*for_finders {
                let slot = state.slot();
                black_box((
                    exits.outcomes.get(slot).used,
                    proofs.start(slot).copied(),
                    proofs.solution(slot).copied(),
                ));
            }
            for state in for_finders {
                run_finders(&sweeps.steps[sweeps.in_lanes..], state, proofs, &mut exits)?;
            }
            Ok(())
        })
    }

    fn count(&mut self, stage: usize, puzzles: &[Puzzle], outcomes: &mut Outcomes) -> Result<(), Stopped> {
        let [queue, passed] =
            self.queues.get_disjoint_mut([stage, stage + 1]).expect("a queue follows each stage");
        let proofs = &mut self.proofs;
        let needs_starts = self.plan.assumes_uniqueness;
        let is_last = stage + 1 == self.plan.stages.len();
        self.search.count(&mut self.lanes, queue, |state, count| match count {
            Count::None => {}
            Count::Several => {
                let outcome = &mut outcomes.outcomes[state.slot()];
                (outcome.status, outcome.candidates) =
                    (Status::MultipleSolutions, state.open_and_candidates().1 as u16);
            }
            Count::One(solution) => {
                if !is_last {
                    let start = needs_starts.then(|| vectorized!(V, || Bands::start(&puzzles[state.slot()])));
                    proofs.insert(state.slot(), start, solution);
                }
                passed.push(*state);
            }
        })?;
        queue.clear();
        Ok(())
    }

    fn try_candidates(
        &mut self,
        stage: usize,
        place: usize,
        depth: usize,
        outcomes: &mut Outcomes,
    ) -> Result<(), Stopped> {
        let before = take(&mut self.queues[stage]);
        let mut after = before.clone();
        // No trial refutes a digit of the solution.
        let mut false_candidates = |state: &Packed<Slot>| {
            let position = state.position();
            let solution = self.proofs.solution(state.slot());
            std::array::from_fn(|digit| {
                position.spots(Digit::new(digit))
                    - solution.map_or(Cells::NONE, |solution| solution.boards[digit])
            })
        };
        if outcomes.stride == 0 && !self.proofs.is_empty() {
            let untried = before.iter().map(false_candidates).collect();
            partial_trials::sweep(&mut self.lanes, (depth, self.plan.singles), &mut after, untried)?;
        } else {
            trials::sweep(&mut self.lanes, depth, &mut after, &mut false_candidates)?;
        }
        for (before, after) in before.into_iter().zip(after) {
            let fired = after != before;
            if fired {
                outcomes.note_sweep(after.slot(), place);
            }
            self.queues[if fired { 0 } else { stage + 1 }].push(after);
        }
        Ok(())
    }
}

/// Fills the lanes from the end of `queue`, and notes each lane's slot.
#[inline(never)]
fn load<'a, V: Vector>(
    lanes: &'a mut Lanes<V>,
    queue: &mut Vec<Packed<Slot>>,
    slots: &mut Vec<u32>,
) -> (InPlanes<'a, V, Slot>, V) {
    slots.clear();
    slots.extend(queue[queue.len().saturating_sub(V::LANES)..].iter().map(|state| state.slot() as u32));
    lanes.load(queue)
}
