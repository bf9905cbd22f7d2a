//! Explains one trial: the steps from the supposed candidate to a contradiction.
//!
//! The trial is run one step at a time. Then each step is left out in turn, from the last to the first, and stays
//! out if the rest still reach a contradiction.

use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{BandSet, Bands, Cell, Cells, Digit, Position, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::braid::empty_unit;
use crate::solver::technique::{Deduction, Pattern, candidates_of};

type Candidate = (Cell, Digit);

#[derive(Clone, Copy)]
enum Event {
    Single(Candidate),
    /// A candidate that a shallower trial removes.
    Removal(Candidate),
}

/// Whether a trial of this depth removes the candidate.
pub(super) fn refutes(
    position: &Position,
    target: Candidate,
    depth: usize,
    timer: &mut Timer,
) -> Result<bool, Stopped> {
    follow(position, target, depth, timer, &mut |_| {})
}

/// Runs the trial, and passes each event to `note`. True if it ends in a contradiction.
fn follow(
    position: &Position,
    (cell, digit): Candidate,
    depth: usize,
    timer: &mut Timer,
    note: &mut dyn FnMut(Event),
) -> Result<bool, Stopped> {
    timer.step()?;
    let mut bands = Bands::unswept(position);
    bands.fill(BandSet::of(cell, digit));
    while !bands.has_contradiction() {
        if let Some((cell, digit)) = bands.offers().first() {
            note(Event::Single((cell, digit)));
            natively!(|| bands.fill(BandSet::of(cell, digit)));
            continue;
        }
        let mut copy = bands.position();
        let spots = copy.boards.map(|board| board & copy.open);
        let mut removals = Vec::new();
        for shallower in 1..depth {
            for target in candidates_of(spots) {
                removals.extend(refutes(&copy, target, shallower, timer)?.then_some(target));
            }
            if !removals.is_empty() {
                break;
            }
        }
        if removals.is_empty() {
            return Ok(false);
        }
        for (cell, digit) in removals {
            note(Event::Removal((cell, digit)));
            copy.remove(digit, cell.alone());
        }
        bands = swept(&copy);
    }
    Ok(true)
}

fn swept(position: &Position) -> Bands {
    let mut bands = Bands::unswept(position);
    natively!(|| bands.place(SingleKinds::NONE));
    bands
}

/// Plays the events until there is a contradiction. Returns how many that took, and the position then. `None` if an
/// event does not follow from those before it, or if there is no contradiction.
fn replay(
    start: &Position,
    events: &[Event],
    depth: usize,
    timer: &mut Timer,
) -> Result<Option<(usize, Position)>, Stopped> {
    timer.step()?;
    let mut position = *start;
    for (count, &event) in events.iter().enumerate() {
        let bands = swept(&position);
        match event {
            _ if bands.has_contradiction() => return Ok(Some((count, position))),
            Event::Single((cell, digit)) if bands.offers().contains(cell, digit) => {
                position.place(cell, digit)
            }
            Event::Removal((cell, digit)) if refutes(&position, (cell, digit), depth - 1, timer)? => {
                position.remove(digit, cell.alone())
            }
            _ => return Ok(None),
        }
    }
    Ok(swept(&position).has_contradiction().then_some((events.len(), position)))
}

/// The deduction that removes the candidate, with the steps of the trial as its pattern. `None` if the trial does
/// not refute it.
pub(crate) fn of(
    position: &Position,
    target @ (cell, digit): Candidate,
    depth: usize,
    timer: &mut Timer,
) -> Result<Option<Deduction>, Stopped> {
    let mut events = Vec::new();
    let mut start = *position;
    if !follow(position, target, depth, timer, &mut |event| events.push(event))? {
        return Ok(None);
    }
    start.place(cell, digit);
    for place in (0..events.len()).rev() {
        let mut fewer = events.clone();
        if place < fewer.len() {
            fewer.remove(place);
            if let Some((count, _)) = replay(&start, &fewer, depth, timer)? {
                events = fewer[..count].to_vec();
            }
        }
    }
    let Some((count, end)) = replay(&start, &events, depth, timer)? else { return Ok(None) };
    let pattern = events[..count].iter().fold(
        Pattern::default().with("if", cell.alone(), digit.alone()),
        |pattern, event| match event {
            Event::Single((cell, digit)) => pattern.with("then", cell.alone(), digit.alone()),
            Event::Removal((cell, digit)) => pattern.with("not", cell.alone(), digit.alone()),
        },
    );

    let mut removals = [Cells::NONE; 9];
    removals[digit.index()] = cell.alone();
    Ok(empty_unit(position, &end.boards).map(|(cells, digits)| Deduction {
        pattern: pattern.with("none of", cells, digits),
        removals,
        placements: [Cells::NONE; 9],
    }))
}
