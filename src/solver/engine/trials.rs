//! Trials, with one supposed candidate in each lane.
//!
//! Only the outermost sweep of a trial shows in a record. What happens on the copies is a closure: it ends in a
//! contradiction or not, whatever the order of the steps, so the likeliest steps are tried first.

use std::mem::take;

use crate::solver::grid::{Cells, Digit, House, Position};
use crate::solver::lanes::{CandidateBit, Lanes, Packed};
use crate::solver::simd::Vector;

/// The cells to try for each digit.
type ToTry = [Cells; 9];

/// Removes from each state those of its chosen candidates that a trial of `depth` refutes.
pub(super) fn sweep<V: Vector>(
    lanes: &mut Lanes<V>,
    depth: usize,
    states: &mut [Packed],
    choose: &dyn Fn(&Packed) -> ToTry,
) {
    // A copy's tag tells its state and its candidate. Deep trials keep all their copies, so they take fewer.
    let (mut copies, mut refuted) = (Vec::new(), Vec::new());
    for states in states.chunks_mut(if depth == 1 { Packed::TAGS / 729 } else { 16 }) {
        for (index, state) in states.iter().enumerate() {
            V::vectorized(
                #[inline(always)]
                || {
                    for (digit, cells) in Digit::all().zip(choose(state)) {
                        for cell in cells {
                            let candidate = CandidateBit::new(cell, digit);
                            copies.push(state.assuming(candidate).with_tag(index * 729 + candidate.0));
                        }
                    }
                },
            );
            while depth == 1 && copies.len() >= V::LANES {
                advance(lanes, &mut copies, &mut refuted, None);
            }
        }
        if depth > 1 {
            run_trials_on_copies(lanes, take(&mut copies), &mut refuted);
        }
        while !copies.is_empty() {
            advance(lanes, &mut copies, &mut refuted, None);
        }
        for tag in refuted.drain(..) {
            states[tag / 729] = states[tag / 729].without(CandidateBit(tag % 729));
        }
    }
}

/// Runs `singles,trial-1` on each copy, and notes the tags of those that meet a contradiction.
fn run_trials_on_copies<V: Vector>(lanes: &mut Lanes<V>, mut changed: Vec<Packed>, refuted: &mut Vec<usize>) {
    let mut quiet = Vec::new();
    while !changed.is_empty() {
        let mut stalled = Vec::new();
        while !changed.is_empty() {
            advance(lanes, &mut changed, refuted, Some(&mut stalled));
        }
        let unchanged;
        (changed, unchanged) = split_by_trial(lanes, stalled, &|state| strongly_linked(&state.position()));
        quiet.extend(unchanged);
        if changed.is_empty() {
            let the_others = |state: &Packed| {
                let position = state.position();
                let tried = strongly_linked(&position);
                std::array::from_fn(|digit| position.spots(Digit::new(digit)) - tried[digit])
            };
            (changed, _) = split_by_trial(lanes, take(&mut quiet), &the_others);
        }
    }
}

/// The states that a sweep of `trial-1` over the chosen candidates changes, and the others.
fn split_by_trial<V: Vector>(
    lanes: &mut Lanes<V>,
    mut states: Vec<Packed>,
    choose: &dyn Fn(&Packed) -> ToTry,
) -> (Vec<Packed>, Vec<Packed>) {
    let mut before = states.clone().into_iter();
    sweep(lanes, 1, &mut states, choose);
    states.into_iter().partition(|&after| before.next() != Some(after))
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

/// Runs singles on one load of `copies` until most have ended. The rest go back.
fn advance<V: Vector>(
    lanes: &mut Lanes<V>,
    copies: &mut Vec<Packed>,
    refuted: &mut Vec<usize>,
    stalled: Option<&mut Vec<Packed>>,
) {
    V::vectorized(
        #[inline(always)]
        || {
            let live = lanes.load(copies);
            let (mut survey, mut active) = (lanes.survey(), live);
            while active.count() > live.count() / 3 {
                survey = lanes.place_singles(V::ALL, V::ALL);
                active &= survey.placed & survey.open & !survey.dead;
            }
            lanes.pack();
            lanes.unload(active, copies);
            for lane in (live & survey.dead).lanes() {
                refuted.push(lanes.get(lane).tag());
            }
            if let Some(stalled) = stalled {
                lanes.unload(live & survey.open & !survey.dead & !active, stalled);
            }
        },
    );
}
