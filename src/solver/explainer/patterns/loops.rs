//! Unique rectangles and loops.

use super::subsets;
use crate::solver::explainer::board::{Board, Changes, houses_around, houses_of, seeing_all};
use crate::solver::explainer::hint::{Hint, Method};
use crate::solver::explainer::rating::Tenths;
use crate::solver::grid::{Cell, Cells, Digit, Digits, House};
use crate::solver::technique::spots::HouseKind;

pub(in crate::solver::explainer) fn find(board: &Board, _: Changes, hints: &mut Vec<Hint>) {
    let [_, several, crowded] = board.cells_with_more_than();
    for start in several - crowded {
        let pair = board.marks(start);
        let holders = pair.into_iter().fold(Cells::ALL, |cells, digit| cells & board.spots(digit));
        let usable = with_partners(holders, start);
        if usable.contains(start) {
            let mut walk = Walk { board, start, pair, holders, usable, crowded, hints };
            walk.enter(start, 3, Path::default());
        }
    }
}

/// What is left of the cells once each must have another in every house. It may give up when `start` is out.
fn with_partners(mut cells: Cells, start: Cell) -> Cells {
    loop {
        let lone = HouseKind::Row.lone(cells) | HouseKind::Column.lone(cells) | HouseKind::Block.lone(cells);
        cells -= lone;
        if lone.is_empty() || !cells.contains(start) {
            return cells;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    len: u8,
    /// The houses with a cell at an even position, and at an odd one.
    houses: [u32; 2],
    extra_cells: u8,
    /// The extra digits of all cells that were looked at on the way.
    seen: Digits,
}

struct Walk<'a> {
    board: &'a Board,
    start: Cell,
    pair: Digits,
    holders: Cells,
    usable: Cells,
    crowded: Cells,
    hints: &'a mut Vec<Hint>,
}

impl Walk<'_> {
    fn enter(&mut self, cell: Cell, entered_by: usize, mut path: Path) {
        let houses = houses_of(cell);
        let own = houses.iter().fold(0, |own, house| own | 1 << house.index());
        let alike = &mut path.houses[usize::from(path.len % 2)];
        if *alike & own != 0 {
            return;
        }
        *alike |= own;
        path.cells |= cell.alone();
        path.len += 1;
        if path.len >= 4 && path.houses[0] == path.houses[1] {
            // No longer loop can come of it: the start has no house left to be entered by.
            let closes =
                |(kind, house): (usize, House)| kind != entered_by && house.cells().contains(self.start);
            if houses.into_iter().enumerate().any(closes) {
                Loop::new(self.board, path.cells, self.pair, self.crowded).add_hints(self.hints);
            }
            return;
        }
        for (kind, house) in houses.into_iter().enumerate().filter(|&(kind, _)| kind != entered_by) {
            for next in (self.holders & house.cells()) - path.cells {
                path.seen |= self.board.marks(next) - self.pair;
                let is_extra = self.crowded.contains(next);
                if self.usable.contains(next) && (!is_extra || path.extra_cells < 2 || path.seen.len() == 1) {
                    self.enter(
                        next,
                        kind,
                        Path { extra_cells: path.extra_cells + u8::from(is_extra), ..path },
                    );
                }
            }
        }
    }
}

struct Loop<'a> {
    board: &'a Board,
    cells: Cells,
    pair: Digits,
    extra_cells: Cells,
    extra_digits: Digits,
}

impl<'a> Loop<'a> {
    fn new(board: &'a Board, cells: Cells, pair: Digits, crowded: Cells) -> Self {
        let extra_cells = cells & crowded;
        Self { board, cells, pair, extra_cells, extra_digits: board.marks_of_any(extra_cells) - pair }
    }

    fn add_hints(&self, hints: &mut Vec<Hint>) {
        let Self { board, pair, extra_cells, extra_digits, .. } = *self;
        if extra_cells.len() == 1 {
            return hints.extend(self.hint(1, 0).removing(board.candidates_in(extra_cells, pair)));
        }
        if extra_digits.len() == 1 {
            hints
                .extend(self.hint(2, 0).removing(board.candidates_in(seeing_all(extra_cells), extra_digits)));
        }
        if extra_cells.len() != 2 {
            return;
        }
        for size in (extra_digits.len()..=4).filter(|_| extra_digits.len() >= 2) {
            for house in houses_around(extra_cells) {
                self.add_naked_sets(house, size, hints);
                self.add_hidden_sets(house, size, hints);
            }
        }
        let is_locked = |digit: &Digit| {
            houses_around(extra_cells).any(|house| board.spots(*digit) & house.cells() == extra_cells)
        };
        if let Some(locked) = pair.into_iter().find(is_locked) {
            hints.extend(self.hint(4, 0).removing(board.candidates_in(extra_cells, pair - locked.alone())));
        }
    }

    fn add_naked_sets(&self, house: House, size: usize, hints: &mut Vec<Hint>) {
        let Self { board, extra_cells, extra_digits, .. } = *self;
        let empty = board.empty_cells(house);
        if 2 * size > empty.len() {
            return;
        }
        let in_both = extra_cells.into_iter().fold(Digits::ALL, |digits, cell| digits & board.marks(cell));
        let fits = |cell: &Cell| (board.marks(*cell) | extra_digits).len() <= size;
        let others = Vec::from_iter((empty - extra_cells).into_iter().filter(fits));
        for cells in subsets(&others, size - 1).map(Cells::from_iter) {
            let held = board.marks_of_any(cells);
            let digits = held | extra_digits;
            if digits.len() == size && (extra_digits - held - in_both).is_empty() {
                let removals = board.candidates_in(empty - extra_cells - cells, digits);
                hints.extend(self.hint(3, size - 1).within(house).removing(removals));
            }
        }
    }

    fn add_hidden_sets(&self, house: House, size: usize, hints: &mut Vec<Hint>) {
        let Self { board, pair, extra_cells, extra_digits, .. } = *self;
        let empty = board.empty_cells(house);
        if 2 * size >= empty.len() {
            return;
        }
        let others = Vec::from_iter(board.marks_of_any(empty) - pair - extra_digits);
        for digits in subsets(&others, size - 2).map(|more| Digits::from_iter(more) | pair) {
            let holders = digits.into_iter().fold(Cells::NONE, |cells, digit| cells | board.spots(digit));
            let cells = (holders & empty) - extra_cells;
            if cells.len() == size - 1 {
                let removals = board.candidates_in(cells, Digits::ALL - digits);
                hints.extend(self.hint(3, size - 2).within(house).removing(removals));
            }
        }
    }

    fn hint(&self, variant: u8, added: usize) -> Hint {
        let cells = self.cells.len() as u8;
        let rating = added as Tenths + if cells <= 8 { 43 + cells / 2 } else { 50 };
        // The original adds in binary floating point, where these sums fall just short.
        let falls_short = cells == 6 && added % 2 == 1;
        Hint {
            order: (2 * u32::from(rating) - u32::from(falls_short)) * 8 + u32::from(variant),
            ..Hint::new(Method::Loop { cells, variant }, rating, self.cells, self.pair)
        }
    }
}
