//! The puzzles within one object or array, and which of them stand for the same record.

use crate::input::parse::cause::Reading;
use crate::input::parse::solution::{drop_solutions, is_full, keep_named, prefer, solves};

/// A puzzle that waits until it is clear what else its row holds.
pub(super) struct Found {
    /// The key under which it stands.
    pub key: String,
    /// All keys that lead to it, with dots between them.
    pub path: String,
    pub line: u64,
    pub reading: Reading,
    pub kept: Vec<Option<String>>,
    /// Whether it is in the column that was asked for.
    pub is_chosen: bool,
}

/// Reduces the puzzles of one object, or of a chat's messages, to one. It prefers the chosen column, then a puzzle's
/// name, then a grid that is not full, and then a sound one. Returns the lines of the damaged puzzles that it drops.
///
/// If different sound puzzles are equally good, it leaves them, and the error has the indices of the first two.
pub(super) fn narrow_row(found: &mut Vec<Found>) -> Result<Vec<u64>, [usize; 2]> {
    prefer(found, |it| it.is_chosen);
    keep_named(found, |it| &it.key);
    let mut places = Vec::from_iter(0..found.len());
    let reading = |place: usize| &found[place].reading;
    prefer(&mut places, |&place| !reading(place).as_ref().is_ok_and(is_full));
    let is_sound = prefer(&mut places, |&place| reading(place).is_ok());
    let Some(&first) = places.first() else { return Ok(Vec::new()) };
    if let Some(&second) = places.iter().find(|&&place| is_sound && reading(place) != reading(first)) {
        return Err([first, second]);
    }
    let kept = found.swap_remove(first);
    let damaged = found.iter().filter(|it| it.reading.is_err()).map(|it| it.line).collect();
    *found = vec![kept];
    Ok(damaged)
}

/// Drops the solution if an array holds just a puzzle and its solution.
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
