//! The canonical form: the smallest text among a puzzle's isomorphs.

mod givens;
mod lines;
mod marks;
mod openings;
mod prefix;

use std::array;

use super::grid::{Cell, Digits, Puzzle};

impl Puzzle {
    /// The isomorph with the smallest text, a blank counting as less than any digit: the *minlex* form. Two puzzles
    /// have the same one just if relabelling digits, permuting bands, stacks and their lines, and transposing can
    /// turn one into the other.
    ///
    /// Any grid has one, whatever its number of solutions, and even if its givens clash. That of pencil marks is
    /// the smallest text of 729 characters, which takes milliseconds to find where givens take microseconds.
    ///
    /// ```
    /// use ninefold::Puzzle;
    ///
    /// let puzzle = Puzzle::random_minimal(1);
    /// assert_eq!(puzzle.random_isomorph(7).canonical(), puzzle.canonical());
    ///
    /// let two_clues: Puzzle = format!("75{}", ".".repeat(79)).parse()?;
    /// assert_eq!(two_clues.canonical().to_string(), format!("{}12", ".".repeat(79)));
    /// # Ok::<(), ninefold::ParsePuzzleError>(())
    /// ```
    pub fn canonical(&self) -> Self {
        match self.cells() {
            Some(cells) => Self::from_cells(givens::smallest(cells)),
            None => {
                let marks = array::from_fn(|index| self.named(Cell::at(index / 9, index % 9)).0);
                Self::from_marks(marks::smallest(&marks).map(Digits))
            }
        }
    }
}
