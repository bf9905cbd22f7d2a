//! The symmetries of a grid, which change how a puzzle looks and nothing else.

use std::array;

use fastrand::Rng;

use super::grid::{Cell, Cells, Digit, Puzzle};

/// A relabelling of the digits, with a permutation of bands, stacks and their lines, and perhaps a transposition.
///
/// ```
/// use ninefold::{Isomorphism, Puzzle, Solutions, solve};
///
/// let (puzzle, map) = (Puzzle::random_minimal(1), Isomorphism::from_seed(7));
/// let Solutions::One(solution) = solve(&puzzle) else { unreachable!() };
/// assert_eq!(solve(&map.apply(&puzzle)), Solutions::One(map.apply(&solution)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Isomorphism {
    /// The cell from which each cell takes its contents.
    sources: [Cell; 81],
    /// What each digit becomes.
    labels: [Digit; 9],
}

impl Isomorphism {
    /// One at random. The same seed gives the same one on every machine.
    pub fn from_seed(seed: u64) -> Self {
        Self::random(&mut Rng::with_seed(seed))
    }

    pub(crate) fn random(rng: &mut Rng) -> Self {
        let rows = random_lines(rng);
        let columns = random_lines(rng);
        let transposed = rng.bool();
        Self::new([rows, columns], transposed, permutation(rng).map(Digit::new))
    }

    /// Each row and column takes the line that is named for it, of the grid or of its transpose.
    pub(crate) fn new([rows, columns]: [[usize; 9]; 2], transposed: bool, labels: [Digit; 9]) -> Self {
        let sources = array::from_fn(|index| {
            let row = rows[index / 9];
            let column = columns[index % 9];
            if transposed { Cell::at(column, row) } else { Cell::at(row, column) }
        });
        Self { sources, labels }
    }

    /// Where the contents of these cells go.
    pub(crate) fn cells(&self, cells: Cells) -> Cells {
        Cell::all().filter(|cell| cells.contains(self.sources[cell.index()])).collect()
    }

    pub(crate) fn digit(&self, digit: Digit) -> Digit {
        self.labels[digit.index()]
    }

    /// The isomorph that it makes of a puzzle or a solution.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let Some(cells) = puzzle.cells() else {
            let relabelled = |cell| puzzle.named(cell).into_iter().map(|digit| self.labels[digit.index()]);
            return Puzzle::from_marks(self.sources.map(|cell| relabelled(cell).collect()));
        };
        let mut values = [0; 16];
        values[1..10].copy_from_slice(&self.labels.map(Digit::value));
        Puzzle::from_cells(self.sources.map(|cell| values[usize::from(cells[cell.index()] % 16)]))
    }
}

/// The numbers below `N` in random order.
pub(super) fn permutation<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let mut numbers = array::from_fn(|number| number);
    for last in 1..N {
        // `Rng::shuffle` draws `usize`s, so its result would depend on the machine.
        numbers.swap(last, rng.u32(..=last as u32) as usize);
    }
    numbers
}

/// An order of nine lines that keeps each three together.
fn random_lines(rng: &mut Rng) -> [usize; 9] {
    let groups = permutation::<3>(rng).map(|group| permutation::<3>(rng).map(|line| 3 * group + line));
    array::from_fn(|line| groups[line / 3][line % 3])
}

impl Puzzle {
    /// The same puzzle in disguise: digits relabelled, bands, stacks and their lines permuted, perhaps transposed.
    /// It has the same record under every ordering.
    ///
    /// ```
    /// use ninefold::Puzzle;
    ///
    /// let puzzle = Puzzle::random_minimal(1);
    /// let twin = puzzle.random_isomorph(7);
    /// assert_ne!(twin, puzzle);
    /// assert_eq!(twin.clues(), puzzle.clues());
    /// ```
    pub fn random_isomorph(&self, seed: u64) -> Self {
        Isomorphism::from_seed(seed).apply(self)
    }
}
