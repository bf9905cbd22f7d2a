//! The run of an ordering, one puzzle at a time and as `docs/techniques.md` defines it.

use std::sync::LazyLock;

use super::{Outcomes, Settings, Status};
use crate::solver::catalogue::{Method, Ordering, Technique};
use crate::solver::grid::{Cells, Digit, Digits, Position, Puzzle};
use crate::solver::search::{Count, exact};
use crate::solver::technique::{Findings, Pattern, View};

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Full,
    Stalled,
    Contradiction,
    /// The count for a uniqueness technique found several solutions.
    Several,
}

/// Fills in `outcomes`, which must be freshly reset.
pub(super) fn classify(settings: &Settings, puzzles: &[Puzzle], outcomes: &mut Outcomes) {
    let techniques = settings.ordering.techniques();
    // A run that stalls has tried every technique, and so has passed the count that any of them needs.
    let stalls_only_if_unique =
        settings.assume_unique || techniques.iter().any(Technique::assumes_uniqueness);
    for (slot, puzzle) in puzzles.iter().enumerate() {
        let mut position = Position::new(puzzle);
        let note = |place, _: &_, _: &_| outcomes.note_sweep(slot, place);
        let end = run(techniques, &mut position, Findings::new, note);
        let outcome = &mut outcomes.outcomes[slot];
        outcome.open = position.open.len() as u8;
        outcome.candidates = position.candidates() as u16;
        outcome.status = match end {
            End::Full => Status::Solved,
            End::Contradiction => Status::NoSolution,
            End::Several => Status::MultipleSolutions,
            End::Stalled if stalls_only_if_unique => Status::Stuck,
            End::Stalled => match exact::count(&position) {
                Count::None => Status::NoSolution,
                Count::One(_) => Status::Stuck,
                Count::Several => Status::MultipleSolutions,
            },
        };
    }
}

/// Sweeps the first technique that fires, again and again, from the start of a puzzle.
///
/// `on_fire` sees the technique's place, the position before the sweep, and the findings, which come from
/// `new_findings`.
pub(crate) fn run(
    techniques: &[Technique],
    position: &mut Position,
    new_findings: fn() -> Findings,
    mut on_fire: impl FnMut(usize, &Position, &Findings),
) -> End {
    let (start, mut is_unique) = (*position, false);
    loop {
        if position.has_contradiction() {
            return End::Contradiction;
        }
        if position.open.is_empty() {
            return End::Full;
        }
        let (mut view, mut findings) = (View::new(position), new_findings());
        let mut places = 0..techniques.len();
        let place = loop {
            let Some(place) = places.next() else { return End::Stalled };
            if techniques[place].assumes_uniqueness() {
                match (!is_unique).then(|| exact::count(position)) {
                    Some(Count::None) => return End::Contradiction,
                    Some(Count::Several) => return End::Several,
                    Some(Count::One(_)) | None => is_unique = true,
                }
                view = view.with_unique_start(Some(&start));
            }
            sweep(&techniques[place], &view, &mut findings);
            if !findings.is_empty() {
                break place;
            }
        };
        on_fire(place, position, &findings);
        findings.apply_to(position);
    }
}

/// Adds every instance of a technique to the findings, trials included.
pub(crate) fn sweep(technique: &Technique, position: &View, findings: &mut Findings) {
    match technique.tactics().method {
        Method::Trial(depth) => try_candidates(depth, position, findings),
        Method::Finder | Method::Kernel { .. } => technique.find(position, Digits::ALL, findings),
    }
}

/// Removes the candidates that singles and shallower trials refute.
fn try_candidates(depth: usize, position: &Position, findings: &mut Findings) {
    static TRIAL: LazyLock<Ordering> = LazyLock::new(|| "trial".parse().expect("presets are valid"));
    let singles_and_shallower = &TRIAL.techniques()[..1 + depth];
    // What a surviving trial has placed would survive its own trial, which assumes less.
    let mut survivors = [Cells::NONE; 9];
    for digit in Digit::all() {
        for cell in position.spots(digit) {
            if survivors[digit.index()].contains(cell) {
                continue;
            }
            let mut copy = *position;
            copy.place(cell, digit);
            if run(singles_and_shallower, &mut copy, Findings::new, |_, _, _| {}) == End::Contradiction {
                findings.remove(digit, cell.alone(), || Pattern::new(cell.alone(), digit.alone()));
            } else {
                survivors.iter_mut().zip(copy.boards).for_each(|(cells, board)| *cells |= board - copy.open);
            }
        }
    }
}
