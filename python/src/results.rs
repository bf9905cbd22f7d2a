//! What a task returns: JSON.

use ninefold::steps::{Game, Strength};
use ninefold::{Classifier, Error, Language};

/// The result of a task that has only frames to give.
pub const NOTHING: &str = "null";

pub fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("stored formats have only text as keys")
}

/// The JSON of the hint for a game.
pub fn told(
    classifier: &Classifier,
    game: &Game,
    strength: usize,
    language: &Language,
) -> Result<String, Error> {
    let strength = [Strength::Technique, Strength::Place, Strength::Step][strength.clamp(1, 3) - 1];
    Ok(json(&classifier.hint_in(game)?.told_in(language, strength)))
}
