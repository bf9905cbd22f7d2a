//! A sweep of a trial that stops as soon as the record is certain.
//!
//! The plain sweep tries every candidate. This one tries them in *waves* of a few cells, runs the leading singles
//! after each wave, and stops if those solve the puzzle.
//!
//! The record is the same. The whole sweep would remove at least as much, so the singles would solve the puzzle
//! then too, and no later technique would fire. Every candidate is still tried on the state from before the sweep.
//! Two more things are needed: sweeps must not be counted, and it must be certain which of the singles would be
//! used.

use super::plan::Singles;
use super::trials::{self, ToTry};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cells, Digit, Position};
use crate::solver::lanes::{Lanes, Packed, Slot, UsedSingles};
use crate::solver::simd::{Vector, vectorized};

/// How many cells the first wave tries, for trials of depth 1, 2 and 3. Deep trials are expensive, so their waves
/// stay narrow for longer.
const FIRST_WAVE: [usize; 3] = [2, 1, 1];
/// After so many waves, each is twice as wide as the one before.
const NARROW_WAVES: [u32; 3] = [1, 12, 24];
/// A wave tries at least about this many cells over all puzzles, so that the lanes are not left empty.
const FEWEST_CELLS: usize = 8;

/// Removes from each state what a trial of `depth` refutes among `untried`, or enough of that to let the `singles`
/// finish. `untried` holds the false candidates of each state, and each has exactly one solution.
pub(super) fn sweep<V: Vector>(
    lanes: &mut Lanes<V>,
    (depth, singles): (usize, Singles),
    states: &mut [Packed<Slot>],
    mut untried: Vec<ToTry>,
) -> Result<(), Stopped> {
    // From here on, a tag is a place in `states`.
    let before = Vec::from_iter(states.iter().zip(0..).map(|(state, place)| state.with_tag(Slot(place))));
    let mut unsolved = before.clone();
    for wave in 0_u32.. {
        if unsolved.is_empty() {
            break;
        }
        let width = FIRST_WAVE[depth - 1] << wave.saturating_sub(NARROW_WAVES[depth - 1]).min(6);
        let width = if depth < 3 { width.max(FEWEST_CELLS / unsolved.len()) } else { width };
        let mut tried = Vec::from_iter(unsolved.iter().map(|current| before[current.slot()]));
        let mut has_tried_all = Vec::with_capacity(tried.len());
        let mut chosen = unsolved.iter().map(|current| {
            let untried = &mut untried[current.slot()];
            let chosen = take_promising(untried, &current.position(), width);
            has_tried_all.push(*untried == [Cells::NONE; 9]);
            chosen
        });
        trials::sweep(lanes, depth, &mut tried, &mut |_| chosen.next().unwrap_or_default())?;
        for (current, tried) in unsolved.iter_mut().zip(&tried) {
            current.narrow_to(tried);
            states[tried.slot()].narrow_to(tried);
        }
        let mut has_tried_all = has_tried_all.into_iter();
        unsolved.retain(|_| has_tried_all.next() == Some(false));
        unsolved = run_certain_singles(lanes, singles, unsolved);
    }
    Ok(())
}

/// Moves the candidates for the next wave out of `untried`: those of the `width` cells with the fewest candidates
/// in `current`. If `current` has no untried candidate left, the singles cannot finish, and all the rest are taken.
fn take_promising(untried: &mut ToTry, current: &Position, width: usize) -> ToTry {
    let left: ToTry = std::array::from_fn(|digit| untried[digit] & current.spots(Digit::new(digit)));
    let cells = left.iter().fold(Cells::NONE, |all, &cells| all | cells);
    if cells.is_empty() {
        return std::mem::take(untried);
    }
    let [_, _, over_two, over_three] = current.cells_with_more_than();
    let by_size = [cells - over_two, cells & (over_two - over_three), cells & over_three];
    let cells: Cells = by_size.into_iter().flatten().take(width).collect();
    std::array::from_fn(|digit| {
        untried[digit] -= left[digit] & cells;
        left[digit] & cells
    })
}

/// Runs only those singles that the record is sure to list if they solve the puzzle. Returns the states that stall.
fn run_certain_singles<V: Vector>(
    lanes: &mut Lanes<V>,
    singles: Singles,
    mut states: Vec<Packed<Slot>>,
) -> Vec<Packed<Slot>> {
    let mut stalled = Vec::new();
    vectorized!(V, || {
        while !states.is_empty() {
            let (mut planes, live) = lanes.load(&mut states);
            let used = planes.used_singles();
            let survey = planes.survey();
            // The ordering's first single is sure to be used if it finishes alone. Both may run only if both have
            // been used already.
            let allowed = |place| V::all_if(place == Some(0)) | (used.naked & used.hidden);
            let mut rounds = UsedSingles { naked: allowed(singles.naked), hidden: allowed(singles.hidden) };
            let standing = planes.run_singles(&mut rounds, (live, survey), live.count() / 3);
            let words = planes.pack();
            words.unload(standing.active, &mut states);
            words.unload(standing.stalled, &mut stalled);
        }
    });
    stalled
}
