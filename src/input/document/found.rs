//! The puzzles within one object or array, and which of them stand for the same record.

use crate::input::parse::cause::Reading;
use crate::input::parse::solution::{drop_solutions, is_full, keep_named, prefer, solves};

/// A puzzle that waits until it is clear what else its row holds.
pub(super) struct Found {
    /// The key under which it stands, and all keys that lead there.
    pub key: String,
    pub path: String,
    pub line: u64,
    pub reading: Reading,
    pub kept: Vec<Option<String>>,
    /// Whether it is in the column that was asked for.
    pub is_chosen: bool,
}

/// Leaves one of the values of an object, or of a chat's messages, unless they are different puzzles.
pub(super) fn narrow_row(found: &mut Vec<Found>) {
    prefer(found, |it| it.is_chosen);
    keep_named(found, |it| &it.key);
    drop_solutions(found, |it| &it.reading);
    if !prefer(found, |it| it.reading.is_ok()) {
        found.truncate(1);
    }
    for place in (1..found.len()).rev() {
        if found[..place].iter().any(|earlier| earlier.reading == found[place].reading) {
            found.remove(place);
        }
    }
}

/// Leaves the puzzle of an array that holds only it and its solution.
pub(super) fn narrow_pair(found: &mut Vec<Found>) {
    let is_pair = |a: &Found, b: &Found| matches!((&a.reading, &b.reading), (Ok(full), Ok(puzzle)) if is_full(full) && solves(full, puzzle));
    if matches!(&found[..], [a, b] if a.reading != b.reading && (is_pair(a, b) || is_pair(b, a))) {
        drop_solutions(found, |it| &it.reading);
    }
}

/// Gives `kept` those values of `others` that it lacks.
pub(super) fn fill_kept(kept: &mut Vec<Option<String>>, others: &[Option<String>]) {
    kept.resize(kept.len().max(others.len()), None);
    for (value, other) in kept.iter_mut().zip(others).filter(|(value, _)| value.is_none()) {
        value.clone_from(other);
    }
}
