//! Counts the rearrangements of a puzzle that a relabelling turns back into it.

use std::array::from_fn;

use crate::solver::grid::{Cell, Digits, Puzzle};

/// The digits that each cell names, by row and column.
type Grid = [[Digits; 9]; 9];

/// For each digit, those that it may still become.
type Images = [Digits; 9];

pub(crate) fn count(puzzle: &Puzzle) -> u32 {
    let grid: Grid = from_fn(|row| from_fn(|column| puzzle.named(Cell::at(row, column))));
    let flipped: Grid = from_fn(|row| from_fn(|column| grid[column][row]));
    let row_shapes = grid.map(shape);
    let column_shapes = flipped.map(shape);
    let count_from = |source: &Grid, shapes: [[u32; 9]; 2]| {
        let search =
            Search { grid: &grid, source, shapes: [[row_shapes, shapes[0]], [column_shapes, shapes[1]]] };
        search.with_rows(&mut Vec::with_capacity(9), Wanted::All)
    };
    count_from(&grid, [row_shapes, column_shapes]) + count_from(&flipped, [column_shapes, row_shapes])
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
struct Search<'a> {
    grid: &'a Grid,
    source: &'a Grid,
    /// Of the rows and of the columns, in the grid and in the source.
    shapes: [[[u32; 9]; 2]; 2],
}

impl Search<'_> {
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
            return images.iter().all(has_room).into();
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
