//! Finds the rearrangements of a puzzle that a relabelling turns into another, or back into itself.

use std::array::from_fn;
use std::cell::OnceCell;

use crate::solver::Isomorphism;
use crate::solver::grid::{Cell, Digit, Digits, Puzzle};

/// The digits that each cell names, by row and column.
type Grid = [[Digits; 9]; 9];

/// For each digit, those that it may still become.
type Images = [Digits; 9];

pub(crate) fn count(puzzle: &Puzzle) -> u32 {
    searches(puzzle, puzzle)
        .iter()
        .map(|search| search.with_rows(&mut Vec::with_capacity(9), Wanted::All))
        .sum()
}

/// A map that turns one puzzle into the other, if they are isomorphs.
pub(crate) fn isomorphism(from: &Puzzle, to: &Puzzle) -> Option<Isomorphism> {
    searches(from, to).into_iter().zip([false, true]).find_map(|(search, transposed)| {
        search.with_rows(&mut Vec::with_capacity(9), Wanted::One);
        let (lines, images) = search.first.into_inner()?;
        let mut free = Digits::ALL;
        let labels = images.map(|images| {
            let label: Digit = (images & free).first().expect("the search has left room for each digit");
            free -= label.alone();
            label
        });
        Some(Isomorphism::new(lines, transposed, labels))
    })
}

/// One search from the grid of `from`, and one from its transpose.
fn searches(from: &Puzzle, to: &Puzzle) -> [Search; 2] {
    let both_ways = |puzzle: &Puzzle| -> [Grid; 2] {
        let grid: Grid = from_fn(|row| from_fn(|column| puzzle.named(Cell::at(row, column))));
        [grid, from_fn(|row| from_fn(|column| grid[column][row]))]
    };
    let grids = both_ways(to);
    let sources = both_ways(from);
    let [rows, columns] = grids.map(|grid| grid.map(shape));
    let shapes = sources.map(|grid| grid.map(shape));
    [0, 1].map(|side| Search {
        grid: grids[0],
        source: sources[side],
        shapes: [[rows, shapes[side]], [columns, shapes[1 - side]]],
        first: OnceCell::new(),
    })
}

/// What no rearrangement changes about a line: how many digits its thirds name, in any order.
fn shape(line: [Digits; 9]) -> u32 {
    let mut thirds: [u32; 3] = from_fn(|third| line[3 * third..][..3].iter().map(|it| it.len() as u32).sum());
    thirds.sort_unstable();
    thirds.iter().fold(0, |shape, count| shape << 8 | count)
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    One,
}

impl Wanted {
    /// The automorphisms are a group, so all lines that lead to any lead to equally many. The empty grid has millions.
    fn sum(
        self,
        mut lines: impl Iterator<Item = usize>,
        mut count_with: impl FnMut(usize, Self) -> u32,
    ) -> u32 {
        match lines.by_ref().map(|line| count_with(line, self)).find(|&count| count > 0) {
            Some(each) if self == Self::All => {
                each * (1 + lines.map(|line| count_with(line, Self::One)).sum::<u32>())
            }
            found => found.unwrap_or(0),
        }
    }
}

/// Picks, for one row of the grid after another and then for its columns, the line of `source` that goes there.
struct Search {
    grid: Grid,
    source: Grid,
    /// Of the rows and of the columns, in the grid and in the source.
    shapes: [[[u32; 9]; 2]; 2],
    /// The rows, the columns and the images of the first map that was found.
    first: OnceCell<([[usize; 9]; 2], Images)>,
}

impl Search {
    /// The lines that can follow those picked: from the same band, or from a new one at a band's start.
    fn next_lines(&self, side: usize, picked: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let [own, others] = self.shapes[side];
        let place = picked.len();
        let is_free = |line: usize| match picked.last() {
            Some(last) if !place.is_multiple_of(3) => last / 3 == line / 3 && !picked.contains(&line),
            _ => picked.iter().all(|earlier| earlier / 3 != line / 3),
        };
        let fits: [bool; 9] = from_fn(|line| others[line] == own[place] && is_free(line));
        (0..9).filter(move |&line| fits[line])
    }

    fn with_rows(&self, rows: &mut Vec<usize>, wanted: Wanted) -> u32 {
        if rows.len() == 9 {
            return self.with_columns(rows, &mut Vec::with_capacity(9), [Digits::ALL; 9], wanted);
        }
        let next = self.next_lines(0, rows);
        let count_with = |row, wanted| {
            rows.push(row);
            (self.with_rows(rows, wanted), rows.pop()).0
        };
        wanted.sum(next, count_with)
    }

    fn with_columns(&self, rows: &[usize], columns: &mut Vec<usize>, images: Images, wanted: Wanted) -> u32 {
        let place = columns.len();
        if place == 9 {
            // Digits that no cell tells apart must have as many to become.
            let has_room = |&one: &Digits| images.iter().filter(|&&other| other == one).count() == one.len();
            let is_map = images.iter().all(has_room);
            if is_map {
                self.first.get_or_init(|| ([from_fn(|at| rows[at]), from_fn(|at| columns[at])], images));
            }
            return is_map.into();
        }
        let next = self.next_lines(1, columns);
        let count_with = |column: usize, wanted| {
            let mut images = images;
            for (line, &row) in self.grid.iter().zip(rows) {
                let from = self.source[row][column];
                let to = line[place];
                for (digit, images) in images.iter_mut().enumerate() {
                    *images &= if from.0 >> digit & 1 != 0 { to } else { Digits::ALL - to };
                }
                if from.len() != to.len() || images.contains(&Digits::NONE) {
                    return 0;
                }
            }
            columns.push(column);
            (self.with_columns(rows, columns, images, wanted), columns.pop()).0
        };
        wanted.sum(next, count_with)
    }
}
