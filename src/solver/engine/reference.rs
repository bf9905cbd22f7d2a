//! The run of an ordering, one puzzle at a time and as `docs/techniques.md` defines it.

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::{Outcomes, Settings, Status};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::catalogue::{Method, Ordering, Technique};
use crate::solver::grid::{Cell, Cells, Digit, Position, Puzzle};
use crate::solver::search::{Count, exact};
use crate::solver::technique::{Findings, Pattern, View};

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Full,
    Stalled,
    Contradiction,
    /// The count for a uniqueness technique or a rule found several solutions.
    Several,
}

impl End {
    /// For `Stalled`, the caller must know or assume that the puzzle has one solution.
    pub(super) fn status(self) -> Status {
        match self {
            Self::Full => Status::Solved,
            Self::Stalled => Status::Stuck,
            Self::Contradiction => Status::NoSolution,
            Self::Several => Status::MultipleSolutions,
        }
    }
}

/// Fills in `outcomes`, which must be freshly reset.
pub(super) fn classify(
    settings: &Settings,
    puzzles: &[Puzzle],
    outcomes: &mut Outcomes,
) -> Result<(), Stopped> {
    let techniques = settings.ordering.techniques();
    // A run that stalls has tried every technique, and so has passed the count that any of them needs.
    let stalls_only_if_unique =
        settings.assume_unique || techniques.iter().any(Technique::needs_one_solution);
    for (slot, puzzle) in puzzles.iter().enumerate() {
        let mut position = Position::new(puzzle);
        let note = |place, _: &_, _: &_| outcomes.note_sweep(slot, place);
        let status = match run(techniques, &mut position, Findings::new, note)? {
            End::Stalled if !stalls_only_if_unique => match exact::count(&position)? {
                Count::None => Status::NoSolution,
                Count::One(_) => Status::Stuck,
                Count::Several => Status::MultipleSolutions,
            },
            end => end.status(),
        };
        outcomes.note_end(slot, status, &position);
    }
    Ok(())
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
) -> Result<End, Stopped> {
    let start = *position;
    let solution = OnceCell::new();
    loop {
        if position.has_contradiction() {
            return Ok(End::Contradiction);
        }
        if position.open.is_empty() {
            return Ok(End::Full);
        }
        let mut view = View::new(position);
        let mut findings = new_findings();
        let mut places = 0..techniques.len();
        let place = loop {
            let Some(place) = places.next() else { return Ok(End::Stalled) };
            if techniques[place].needs_one_solution() {
                if solution.get().is_none() {
                    match exact::count(position)? {
                        Count::None => return Ok(End::Contradiction),
                        Count::Several => return Ok(End::Several),
                        Count::One(found) => _ = solution.set(found),
                    }
                }
                view = view.with_unique_start(Some(&start));
            }
            // Finders would take short cuts with the solution, so only a rule's check gets it.
            view = view.with_solution(solution.get().filter(|_| techniques[place].is_rule()));
            sweep(&techniques[place], &view, &mut findings)?;
            if !findings.is_empty() {
                break place;
            }
        };
        on_fire(place, position, &findings);
        findings.apply_to(position);
    }
}

/// Adds every instance of a technique to the findings, trials included.
pub(crate) fn sweep(technique: &Technique, position: &View, findings: &mut Findings) -> Result<(), Stopped> {
    match technique.tactics().method {
        Method::Trial(depth) => try_candidates(depth, position, findings)?,
        Method::Finder | Method::Kernel { .. } => technique.find(position, findings)?,
    }
    Ok(())
}

/// Removes the candidates that singles and shallower trials refute.
fn try_candidates(depth: usize, position: &Position, findings: &mut Findings) -> Result<(), Stopped> {
    static TRIAL: LazyLock<Ordering> = LazyLock::new(|| "trial-deep".parse().expect("presets are valid"));
    let singles_and_shallower = &TRIAL.techniques()[..1 + depth];
    let mut timer = Timer::default();
    remove_refuted(position, [Cells::NONE; 9], findings, |cell, digit| {
        // Trials of depth 1 are over in a moment.
        if depth > 1 {
            timer.check()?;
        }
        let mut copy = *position;
        copy.place(cell, digit);
        let end = run(singles_and_shallower, &mut copy, Findings::new, |_, _, _| {})?;
        Ok((end != End::Contradiction).then_some(copy))
    })
}

/// Tries each candidate that is not among the known `survivors`, and removes those that fail. `trial` returns the
/// position that a candidate leads to, or `None` for a contradiction.
pub(super) fn remove_refuted<E>(
    position: &Position,
    mut survivors: [Cells; 9],
    findings: &mut Findings,
    mut trial: impl FnMut(Cell, Digit) -> Result<Option<Position>, E>,
) -> Result<(), E> {
    for digit in Digit::all() {
        for cell in position.spots(digit) {
            if survivors[digit.index()].contains(cell) {
                continue;
            }
            if let Some(end) = trial(cell, digit)? {
                // What a surviving trial has placed would survive its own trial, which assumes less.
                survivors.iter_mut().zip(end.boards).for_each(|(cells, board)| *cells |= board - end.open);
            } else {
                findings.remove(digit, cell.alone(), || Pattern::new(cell.alone(), digit.alone()));
            }
        }
    }
    Ok(())
}
