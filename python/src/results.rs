//! What a task returns: JSON.

use ninefold::steps::Strength;
use ninefold::{Error, Puzzle};

/// The result of a task that has only frames to give.
pub const NOTHING: &str = "null";

pub fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("stored formats have only text as keys")
}

/// The JSON of the hint for a puzzle, its entries and its marks.
pub fn told(
    classifier: &ninefold::Classifier,
    puzzle: &Puzzle,
    [entries, marks]: [Option<Puzzle>; 2],
    strength: usize,
) -> Result<String, Error> {
    let strength = [Strength::Technique, Strength::Place, Strength::Step][strength.clamp(1, 3) - 1];
    Ok(json(&classifier.hint(puzzle, entries.as_ref(), marks.as_ref())?.told(strength)))
}
