//! The puzzles that come of dropping some clues and adding others.
//!
//! All clues but the last are tried one by one, which leaves [stubs](Stub). The counter then finds each stub's last clue.

use std::iter;

use fastrand::Rng;

use super::clues::{clues_of, without};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Bands, Cell, Cells, Digit, Puzzle};
use crate::solver::isomorph::permutation;
use crate::solver::search::{Completion, Counter, Solutions, Stub};
use crate::solver::simd::native::natively;

/// So many clues go, and then so many come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub drop: u8,
    pub add: u8,
    /// The clues come into the cells that were emptied.
    pub same_pattern: bool,
}

/// There can be too many to hold.
pub(crate) type Stubs = Box<dyn Iterator<Item = Stub> + Send>;

impl Exchange {
    /// The stubs of a grid with any number of solutions. If no clue is to be added, they have no cells.
    pub(crate) fn stubs(self, grid: &Puzzle) -> Stubs {
        let clues = clues_of(grid);
        let dropped = dropping(Stub { grid: grid.clone(), cells: clues }, self.drop);
        Box::new(dropped.flat_map(move |Stub { grid, .. }| self.refill(grid, clues)))
    }

    /// The same if they are at most so many, and else a random choice of them.
    pub(crate) fn some_stubs(self, grid: &Puzzle, most: usize, rng: &mut Rng) -> Vec<Stub> {
        let all = Vec::from_iter(self.stubs(grid).take(most + 1));
        if all.len() <= most {
            return all;
        }
        let clues = clues_of(grid);
        let dropped = iter::repeat_with(|| {
            let cells =
                permutation::<81>(rng).into_iter().map(Cell::new).filter(|&cell| clues.contains(cell));
            without(grid, cells.take(self.drop.into()).collect())
        });
        dropped.take(most).flat_map(|grid| self.refill(grid, clues)).take(most).collect()
    }

    fn refill(self, grid: Puzzle, pattern: Cells) -> Stubs {
        let cells = if self.same_pattern { pattern } else { Cells::ALL } - clues_of(&grid);
        adding(Stub { grid, cells }, self.add)
    }
}

/// Each way to drop so many of the clues in the stub's cells.
fn dropping(stub: Stub, count: u8) -> Stubs {
    let Some(further) = count.checked_sub(1) else { return Box::new(iter::once(stub)) };
    Box::new(each_with_later(stub.cells, further).flat_map(move |(cell, cells)| {
        dropping(Stub { grid: without(&stub.grid, cell.alone()), cells }, further)
    }))
}

/// Each way to put all but the last of so many clues into the stub's cells, unless singles refute it.
fn adding(stub: Stub, count: u8) -> Stubs {
    match count {
        0 => return Box::new(iter::once(Stub { cells: Cells::NONE, ..stub })),
        _ if stub.cells.is_empty() => return Box::new(iter::empty()),
        1 => return Box::new(iter::once(stub)),
        _ => {}
    }
    let mut bands = Bands::unswept_start(&stub.grid);
    let cells = if natively!(|| bands.settle()) { stub.cells } else { Cells::NONE };
    let position = bands.position();
    let clues = each_with_later(cells, count - 1).flat_map(move |(cell, later)| {
        position.digits(cell).into_iter().map(move |digit| (cell, digit, later))
    });
    Box::new(clues.flat_map(move |(cell, digit, cells)| {
        adding(Stub { grid: with(&stub.grid, cell, digit), cells }, count - 1)
    }))
}

/// Each cell that has at least `room` others after it, with those.
fn each_with_later(cells: Cells, room: u8) -> impl Iterator<Item = (Cell, Cells)> + Send {
    let tails = iter::successors(Some(cells), |cells| Some(cells.without_first()));
    cells.into_iter().zip(tails.skip(1)).take(cells.len().saturating_sub(room.into()))
}

fn with(grid: &Puzzle, cell: Cell, digit: Digit) -> Puzzle {
    let Some(&(mut cells)) = grid.cells() else {
        return Puzzle::from_pencil_marks(
            |at, it| if at == cell { it == digit } else { grid.named(at).contains(it) },
        );
    };
    cells[cell.index()] = digit.value();
    Puzzle::from_cells(cells)
}

/// The puzzles with one solution that come of some stubs: first of those that lack a clue, then of the others.
pub(crate) fn proper_puzzles(counter: &mut Counter, stubs: &[Stub]) -> Result<Vec<Puzzle>, Stopped> {
    let completed = |(place, cell, digit): Completion| with(&stubs[place].grid, cell, digit);
    let mut puzzles = Vec::from_iter(counter.complete(stubs)?.into_iter().map(completed));
    let whole =
        Vec::from_iter(stubs.iter().filter(|stub| stub.cells.is_empty()).map(|stub| stub.grid.clone()));
    let solved = counter.solve(&whole)?.into_iter().zip(whole);
    puzzles.extend(
        solved.filter_map(|(solutions, grid)| matches!(solutions, Solutions::One(_)).then_some(grid)),
    );
    Ok(puzzles)
}
