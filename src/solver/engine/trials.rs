//! Trials, with one supposed candidate in each lane.
//!
//! A trial copies the position, places one candidate, and runs singles and shallower trials on the copy. If that
//! meets a contradiction, the candidate goes. Here the copies of many candidates and puzzles share the lanes.
//!
//! Only the outermost sweep shows in a record. Whether a copy meets a contradiction does not depend on the order of
//! its steps, so the steps that are likeliest to succeed come first.

use std::mem::take;

use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{Bands, Cells, Digit, House, Position};
use crate::solver::lanes::{CandidateBit, Lanes, Packed, TAGS, Tag};
use crate::solver::simd::{Vector, vectorized};

/// Fewer copies than this are quicker one at a time. Every sweep ends in such stragglers.
const WORTH_LANES: usize = 64;

/// The cells to try for each digit.
pub(super) type ToTry = [Cells; 9];

type TrialCopy = Packed<Supposition>;

/// The tag of a copy: the state that it was made from, and the candidate that it takes to be true.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Supposition(usize);

impl Supposition {
    #[inline(always)]
    fn new(original: usize, candidate: CandidateBit) -> Self {
        Self(original * 729 + candidate.0)
    }

    fn original(self) -> usize {
        self.0 / 729
    }

    fn candidate(self) -> CandidateBit {
        CandidateBit(self.0 % 729)
    }
}

impl Tag for Supposition {
    #[inline(always)]
    fn from_bits(bits: usize) -> Self {
        Self(bits)
    }

    #[inline(always)]
    fn bits(self) -> usize {
        self.0
    }
}

/// Removes from each state those of its chosen candidates that a trial of `depth` refutes. `choose` sees the
/// states in order.
pub(super) fn sweep<V: Vector, T: Tag>(
    lanes: &mut Lanes<V>,
    depth: usize,
    states: &mut [Packed<T>],
    choose: &mut dyn FnMut(&Packed<T>) -> ToTry,
) -> Result<(), Stopped> {
    // A deep trial holds the copies of all its states at once, so it takes fewer states at a time.
    let mut copies = Vec::new();
    let mut refuted = Vec::new();
    for states in states.chunks_mut(if depth == 1 { TAGS / 729 } else { 16 }) {
        for (index, state) in states.iter().enumerate() {
            vectorized!(V, || {
                for (digit, cells) in Digit::all().zip(choose(state)) {
                    for cell in cells {
                        let candidate = CandidateBit::new(cell, digit);
                        copies.push(state.assuming(candidate).with_tag(Supposition::new(index, candidate)));
                    }
                }
            });
            while depth == 1 && copies.len() >= V::LANES {
                advance(lanes, &mut copies, &mut refuted, None);
            }
        }
        if depth > 1 {
            run_trials_on_copies(lanes, depth - 1, take(&mut copies), &mut refuted)?;
        }
        while !copies.is_empty() {
            advance(lanes, &mut copies, &mut refuted, None);
        }
        for supposition in refuted.drain(..) {
            let state = &mut states[supposition.original()];
            *state = state.without(supposition.candidate());
        }
    }
    Ok(())
}

/// Runs singles and trials up to `depth` on each copy, and notes the suppositions of those that meet a contradiction.
fn run_trials_on_copies<V: Vector>(
    lanes: &mut Lanes<V>,
    depth: usize,
    mut changed: Vec<TrialCopy>,
    refuted: &mut Vec<Supposition>,
) -> Result<(), Stopped> {
    // Each depth has two turns: first the likeliest candidates, then the others. `waiting` has a queue of copies
    // for each turn, and the earliest turn with a copy runs next. A copy that changes starts again with singles.
    let mut waiting = vec![Vec::new(); 2 * depth];
    let mut timer = Timer::default();
    loop {
        while !changed.is_empty() {
            advance(lanes, &mut changed, refuted, Some(&mut waiting[0]));
        }
        let Some(turn) = waiting.iter().position(|copies| !copies.is_empty()) else { return Ok(()) };
        let mut choose = |state: &TrialCopy| {
            let position = state.position();
            let likeliest = strongly_linked(&position);
            let others = || std::array::from_fn(|digit| position.spots(Digit::new(digit)) - likeliest[digit]);
            if turn % 2 == 0 { likeliest } else { others() }
        };
        let mut copies = take(&mut waiting[turn]);
        // From depth 2 on a trial is slow, so take one copy at a time and check the time before each.
        if turn >= 2 {
            waiting[turn] = copies.split_off(1);
            timer.check()?;
        }
        let unchanged;
        (changed, unchanged) = split_by_trial(lanes, turn / 2 + 1, copies, &mut choose)?;
        if let Some(next) = waiting.get_mut(turn + 1) {
            next.extend(&unchanged);
        }
    }
}

/// The states that a sweep of a trial over the chosen candidates changes, and the others.
fn split_by_trial<V: Vector>(
    lanes: &mut Lanes<V>,
    depth: usize,
    mut states: Vec<TrialCopy>,
    choose: &mut dyn FnMut(&TrialCopy) -> ToTry,
) -> Result<(Vec<TrialCopy>, Vec<TrialCopy>), Stopped> {
    let mut before = states.clone().into_iter();
    sweep(lanes, depth, &mut states, choose)?;
    Ok(states.into_iter().partition(|&after| before.next() != Some(after)))
}

/// The candidates whose removal would leave a single.
fn strongly_linked(position: &Position) -> ToTry {
    let [_, _, more_than_two] = position.cells_with_more_than();
    std::array::from_fn(|digit| {
        let spots = position.spots(Digit::new(digit));
        let links = House::all()
            .map(|house| spots & house.cells())
            .filter(|ends| !ends.without_first().has_several());
        links.fold(spots - more_than_two, |linked, ends| linked | ends)
    })
}

/// Runs singles on one load of `copies` until most have stalled or ended. The others go back into `copies`.
fn advance<V: Vector>(
    lanes: &mut Lanes<V>,
    copies: &mut Vec<TrialCopy>,
    refuted: &mut Vec<Supposition>,
    stalled: Option<&mut Vec<TrialCopy>>,
) {
    if copies.len() < WORTH_LANES {
        return settle_alone::<V>(copies, refuted, stalled);
    }
    vectorized!(V, || {
        let (mut planes, live) = lanes.load(copies);
        let standing = planes.run_singles_in_any_order(live);
        let words = planes.pack();
        words.unload(standing.active, copies);
        for lane in standing.dead.lanes() {
            refuted.push(words.get(lane).tag());
        }
        if let Some(stalled) = stalled {
            words.unload(standing.stalled, stalled);
        }
    });
}

/// Runs singles on all `copies` to their end, without lanes.
fn settle_alone<V: Vector>(
    copies: &mut Vec<TrialCopy>,
    refuted: &mut Vec<Supposition>,
    mut stalled: Option<&mut Vec<TrialCopy>>,
) {
    vectorized!(V, || {
        for copy in copies.drain(..) {
            let mut bands = Bands::unswept(&copy.position());
            if !bands.settle() {
                refuted.push(copy.tag());
            } else if let Some(stalled) = stalled.as_mut().filter(|_| !bands.is_full()) {
                stalled.push(copy.with_position(&bands.position()));
            }
        }
    });
}
