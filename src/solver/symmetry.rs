//! Symmetries of the pattern that a puzzle's clues make.

use super::grid::{Cell, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Asks for nothing.
    None,
    Rotate180,
    Rotate90,
    /// About the middle column or the middle row.
    Mirror,
    /// About either diagonal.
    Diagonal,
    /// All of the above.
    Full,
}

impl Symmetry {
    pub(crate) const NAMED: [(&'static str, Self); 6] = [
        ("none", Self::None),
        ("rotate-180", Self::Rotate180),
        ("rotate-90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
        ("full", Self::Full),
    ];

    /// Whether the clues have at least this symmetry.
    pub(crate) fn holds_for(self, puzzle: &Puzzle) -> bool {
        let is_clue = |(row, column)| puzzle.named(Cell::at(row, column)).len() == 1;
        let keeps = |image: fn(usize, usize) -> (usize, usize)| {
            Cell::all()
                .all(|cell| is_clue((cell.row(), cell.column())) == is_clue(image(cell.row(), cell.column())))
        };
        match self {
            Self::None => true,
            Self::Rotate180 => keeps(|row, column| (8 - row, 8 - column)),
            Self::Rotate90 => keeps(|row, column| (column, 8 - row)),
            Self::Mirror => keeps(|row, column| (row, 8 - column)) || keeps(|row, column| (8 - row, column)),
            Self::Diagonal => {
                keeps(|row, column| (column, row)) || keeps(|row, column| (8 - column, 8 - row))
            }
            Self::Full => Self::Rotate90.holds_for(puzzle) && Self::Mirror.holds_for(puzzle),
        }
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
