//! One trial, and its way to the contradiction, cut to what that needs.

use crate::solver::grid::{BandSet, Bands, Cell, Cells, Digit, Position, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::braid::empty_slot;
use crate::solver::technique::{Deduction, Pattern, candidates_of};

type Candidate = (Cell, Digit);

#[derive(Clone, Copy)]
enum Event {
    Single(Candidate),
    /// By a shallower trial.
    Removal(Candidate),
}

/// Whether a trial of this depth removes the candidate.
pub(super) fn refutes(position: &Position, target: Candidate, depth: usize) -> bool {
    follow(position, target, depth, &mut |_| {})
}

/// Tells each event on the way, and whether that ends in a contradiction.
fn follow(position: &Position, (cell, digit): Candidate, depth: usize, note: &mut dyn FnMut(Event)) -> bool {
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
        let refuted = |depth| Vec::from_iter(candidates_of(spots).filter(|&it| refutes(&copy, it, depth)));
        let Some(removals) = (1..depth).map(refuted).find(|removals| !removals.is_empty()) else {
            return false;
        };
        for (cell, digit) in removals {
            note(Event::Removal((cell, digit)));
            copy.remove(digit, cell.alone());
        }
        bands = swept(&copy);
    }
    true
}

fn swept(position: &Position) -> Bands {
    let mut bands = Bands::unswept(position);
    natively!(|| bands.place(SingleKinds::NONE));
    bands
}

/// How many of the events it takes to reach a contradiction, and the position then, if each of those follows in its turn.
fn replay(start: &Position, events: &[Event], depth: usize) -> Option<(usize, Position)> {
    let mut position = *start;
    for (count, &event) in events.iter().enumerate() {
        let bands = swept(&position);
        match event {
            _ if bands.has_contradiction() => return Some((count, position)),
            Event::Single((cell, digit)) if bands.offers().contains(cell, digit) => {
                position.place(cell, digit)
            }
            Event::Removal((cell, digit)) if refutes(&position, (cell, digit), depth - 1) => {
                position.remove(digit, cell.alone())
            }
            _ => return None,
        }
    }
    swept(&position).has_contradiction().then_some((events.len(), position))
}

/// The candidate's removal with the trial as its pattern, if that refutes it.
pub(super) fn of(position: &Position, target @ (cell, digit): Candidate, depth: usize) -> Option<Deduction> {
    let (mut events, mut start) = (Vec::new(), *position);
    follow(position, target, depth, &mut |event| events.push(event)).then_some(())?;
    start.place(cell, digit);
    for place in (0..events.len()).rev() {
        let mut fewer = events.clone();
        if place < fewer.len() {
            fewer.remove(place);
            replay(&start, &fewer, depth).into_iter().for_each(|(count, _)| events = fewer[..count].to_vec());
        }
    }
    let (count, end) = replay(&start, &events, depth)?;
    let pattern = events[..count].iter().fold(
        Pattern::default().with("if", cell.alone(), digit.alone()),
        |pattern, event| match event {
            Event::Single((cell, digit)) => pattern.with("then", cell.alone(), digit.alone()),
            Event::Removal((cell, digit)) => pattern.with("not", cell.alone(), digit.alone()),
        },
    );
    let ((cells, digits), mut removals) = (empty_slot(position, &end.boards)?, [Cells::NONE; 9]);
    removals[digit.index()] = cell.alone();
    Some(Deduction {
        pattern: pattern.with("none of", cells, digits),
        removals,
        placements: [Cells::NONE; 9],
    })
}
