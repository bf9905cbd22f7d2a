//! Symmetries of the pattern that a puzzle's clues make.

use std::array;
use std::str::FromStr;

use fastrand::Rng;

use super::grid::{Cell, Cells, Puzzle};
use super::isomorph::permutation;
use crate::error::{Error, one_named};

/// Where a cell goes, by row and column.
type Image = fn(usize, usize) -> (usize, usize);

const HALF_TURN: Image = |row, column| (8 - row, 8 - column);
const QUARTER_TURN: Image = |row, column| (column, 8 - row);
const MIRROR: Image = |row, column| (row, 8 - column);
const DIAGONAL: Image = |row, column| (column, row);
const OTHER_MIRROR: Image = |row, column| (8 - row, column);
const OTHER_DIAGONAL: Image = |row, column| (8 - column, 8 - row);

fn keeps_clues(image: Image, puzzle: &Puzzle) -> bool {
    let is_clue = |(row, column)| puzzle.named(Cell::at(row, column)).len() == 1;
    Cell::all().all(|cell| is_clue((cell.row(), cell.column())) == is_clue(image(cell.row(), cell.column())))
}

/// A symmetry of the cells that hold clues, whatever their digits.
///
/// ```
/// use ninefold::{Puzzle, Symmetry};
///
/// let corners: Puzzle = format!("1{}2", ".".repeat(79)).parse()?;
/// assert!("rotate-180".parse::<Symmetry>()?.holds_for(&corners));
/// assert!(!Symmetry::Mirror.holds_for(&corners));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Asks for nothing.
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// About the middle column or the middle row.
    Mirror,
    /// About either diagonal.
    Diagonal,
    /// All of the above.
    Full,
}

impl Symmetry {
    /// Each with the name that it is parsed from.
    pub const NAMED: &[(&str, Self)] = &[
        ("none", Self::None),
        ("rotate-180", Self::Rotate180),
        ("rotate-90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
        ("full", Self::Full),
    ];

    /// Whether the clues have at least this symmetry.
    pub fn holds_for(self, puzzle: &Puzzle) -> bool {
        let keeps = |image| keeps_clues(image, puzzle);
        match self {
            Self::None => true,
            Self::Rotate180 => keeps(HALF_TURN),
            Self::Rotate90 => keeps(QUARTER_TURN),
            Self::Mirror => keeps(MIRROR) || keeps(OTHER_MIRROR),
            Self::Diagonal => keeps(DIAGONAL) || keeps(OTHER_DIAGONAL),
            Self::Full => Self::Rotate90.holds_for(puzzle) && Self::Mirror.holds_for(puzzle),
        }
    }

    /// The name that it is parsed from, such as `rotate-180`.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// For making puzzles. The mirror is the middle column, and the diagonal the one from the top left.
    pub(crate) fn orbits(self) -> Orbits {
        Orbits::under(match self {
            Self::None => &[],
            Self::Rotate180 => &[HALF_TURN],
            Self::Rotate90 => &[QUARTER_TURN],
            Self::Mirror => &[MIRROR],
            Self::Diagonal => &[DIAGONAL],
            Self::Full => &[QUARTER_TURN, MIRROR],
        })
    }

    /// The same, but about the other mirror or diagonal if the puzzle has only that.
    #[cfg(feature = "jobs")]
    pub(crate) fn orbits_in(self, puzzle: &Puzzle) -> Orbits {
        let only = |other, usual| keeps_clues(other, puzzle) && !keeps_clues(usual, puzzle);
        match self {
            Self::Mirror if only(OTHER_MIRROR, MIRROR) => Orbits::under(&[OTHER_MIRROR]),
            Self::Diagonal if only(OTHER_DIAGONAL, DIAGONAL) => Orbits::under(&[OTHER_DIAGONAL]),
            _ => self.orbits(),
        }
    }

    /// Whether a pattern with this symmetry can have so many clues.
    #[cfg(feature = "jobs")]
    pub(crate) fn allows_count(self, clues: u8) -> bool {
        clues % 4 < 2 || !matches!(self, Self::Rotate90 | Self::Full)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_named("symmetry", name, Self::NAMED.iter().copied())
    }
}

/// For each cell, the cells that are clues if it is one.
pub(crate) struct Orbits([Cells; 81]);

impl Orbits {
    fn under(images: &[Image]) -> Self {
        let grow = |orbit: Cells| {
            let moved =
                orbit.into_iter().flat_map(|cell| images.iter().map(move |it| it(cell.row(), cell.column())));
            orbit | moved.map(|(row, column)| Cell::at(row, column)).collect()
        };
        // No member of the square's group takes more than four steps.
        Self(array::from_fn(|cell| (0..4).fold(Cell::new(cell).alone(), |orbit, _| grow(orbit))))
    }

    /// Each orbit once, in random order.
    pub(crate) fn shuffled(&self, rng: &mut Rng) -> Vec<Cells> {
        let leading =
            permutation::<81>(rng).into_iter().filter(|&cell| self.0[cell].first() == Some(Cell::new(cell)));
        leading.map(|cell| self.0[cell]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_has_the_symmetries_that_map_it_to_itself() {
        for (clues, expected) in [
            (&[1, 79][..], "none rotate-180"),
            (&[1, 17, 79, 63], "none rotate-180 rotate-90"),
            (&[1, 73], "none mirror"),
            (&[1, 71], "none diagonal"),
            (&[0, 8, 72, 80], "none rotate-180 rotate-90 mirror diagonal full"),
        ] {
            let puzzle = Puzzle::from_cells(std::array::from_fn(|cell| clues.contains(&cell).into()));
            let held = Symmetry::NAMED.iter().filter(|(_, symmetry)| symmetry.holds_for(&puzzle));
            assert_eq!(held.map(|&(name, _)| name).collect::<Vec<_>>().join(" "), expected);
        }
    }
}
