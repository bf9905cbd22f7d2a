//! A figure as shapes, from the bottom layer to the top.

use super::marks::{self, MARK_SIZE};
use super::model::{Figure, Look};
use super::shapes::{CELL, Geometry, Ink, SIDE, Shape, centre, label, spot};
use crate::language::{Language, say};
use crate::solver::Puzzle;
use crate::solver::grid::{Cell, Cells, Digit, House};
use crate::solver::technique::candidates_of;

const DIGIT_SIZE: f32 = 27.0;

impl Figure {
    /// The givens of `puzzle` are bold.
    pub(crate) fn shapes(&self, puzzle: &Puzzle, language: &Language) -> Vec<Shape> {
        let mut shapes = self.shading();
        shapes.extend(grid(language));
        shapes.extend(self.outlines());
        for group in self.groups() {
            shapes
                .extend(marks::group(group.cells.into_iter().map(|cell| spot(cell, group.digit)).collect()));
        }
        for (arrow, curve) in self.arrows.iter().zip(self.curves()) {
            shapes.extend(marks::link(curve, arrow.link.strong, arrow.has_head));
        }
        shapes.extend(self.digits(puzzle));
        shapes.extend(self.marked_candidates());
        for node in &self.starts {
            shapes.extend(node.cells.into_iter().map(|cell| marks::start(spot(cell, node.digit))));
        }
        let mut tabs = [0_u8; 81];
        for &(cell, number, tint) in &self.turns {
            let [x, y] = centre(cell);
            // A cell has room for three, and those of further cases go along its foot.
            let place = tabs[cell.index()];
            let at = [x - 14.0 + 15.0 * f32::from(place % 3), y + CELL * (f32::from(place / 3 % 2) - 0.5)];
            tabs[cell.index()] += 1;
            shapes.extend(marks::turn(at, number, tint));
        }
        shapes
    }

    fn shading(&self) -> Vec<Shape> {
        let area = |house: &House, inset: f32| {
            let [first, last] = [0, 8].map(|place| centre(house.cell(place)));
            let size = [0, 1].map(|axis| last[axis] - first[axis] + CELL - 2.0 * inset);
            Geometry::Rectangle { corner: first.map(|at| at - CELL / 2.0 + inset), size, rounding: 0.0 }
        };
        let (fills, edges): (Vec<_>, Vec<_>) =
            self.covers.iter().map(|it| marks::cover(area(it, 2.4)).into()).unzip();
        let houses = self.houses.iter().map(|it| marks::house(area(it, 0.0)));
        let placed = candidates_of(self.placements).map(|(cell, _)| marks::placed(square(cell, 0.0)));
        fills.into_iter().chain(houses).chain(placed).chain(edges).collect()
    }

    /// Each lies inside the earlier ones of its cell.
    fn outlines(&self) -> Vec<Shape> {
        let mut depths = [0.0; 81];
        let mut next = |cell: Cell| {
            depths[cell.index()] += 2.2;
            square(cell, depths[cell.index()])
        };
        let mut shapes = Vec::from_iter(self.dead_end.into_iter().map(|cell| marks::dead_end(next(cell))));
        for set in &self.sets {
            shapes.extend(set.cells.into_iter().map(|cell| marks::outline(next(cell), set.tint)));
        }
        let numbered = Cells::from_iter(self.turns.iter().map(|&(cell, ..)| cell)) - self.dead_end;
        shapes.extend(numbered.into_iter().map(|cell| next(cell).stroked(Ink::BLACK, 1.2)));
        shapes
    }

    /// The cells that show their new digit in place of their candidates, since nothing else is drawn on those.
    fn filled(&self) -> Cells {
        let placed = Cells::from_iter(candidates_of(self.placements).map(|(cell, _)| cell));
        let marked = self.sets.iter().flat_map(|set| set.candidates).chain(self.removals);
        marked.chain(self.starts.iter().map(|node| node.cells)).fold(placed, |rest, cells| rest - cells)
    }

    fn digits(&self, puzzle: &Puzzle) -> Vec<Shape> {
        let open = self.position.open;
        let filled = self.filled();
        let small = candidates_of(self.position.boards.map(|board| (board & open) - filled))
            .filter(|&(cell, digit)| !self.is_marked(cell, digit))
            .map(|(cell, digit)| label(digit, spot(cell, digit), MARK_SIZE, false, Ink::SLATE));
        let givens = Cells::from_iter(Cell::all().filter(|&cell| puzzle.named(cell).len() == 1));
        let large = |boards: [Cells; 9], cells: Cells, is_bold, ink| {
            let digits = candidates_of(boards.map(|board| board & cells));
            digits.map(move |(cell, digit)| label(digit, centre(cell), DIGIT_SIZE, is_bold, ink))
        };
        small
            .chain(large(self.position.boards, givens - open, true, Ink::BLACK))
            .chain(large(self.position.boards, Cells::ALL - givens - open, false, Ink::SLATE))
            .chain(large(self.placements, filled, true, Ink::GREEN))
            .collect()
    }

    fn marked_candidates(&self) -> Vec<Shape> {
        let mut drawn = [self.filled(); 9];
        let mut shapes = Vec::new();
        let mut draw = |boards: [Cells; 9], mark: &dyn Fn(_, Digit) -> [Shape; 2]| {
            for (cell, digit) in candidates_of(boards) {
                if !drawn[digit.index()].contains(cell) {
                    drawn[digit.index()] |= cell.alone();
                    shapes.extend(mark(spot(cell, digit), digit));
                }
            }
        };
        draw(self.removals, &marks::removed);
        draw(self.spared, &marks::spared);
        draw(self.placements, &|at, digit| marks::member(at, digit, Look::Solid, 1));
        for set in &self.sets {
            draw(set.candidates, &|at, digit| marks::member(at, digit, set.look, set.tint));
        }
        shapes
    }
}

fn square(cell: Cell, inset: f32) -> Geometry {
    Geometry::square(centre(cell), CELL / 2.0 - inset, if inset > 0.0 { 4.0 } else { 0.0 })
}

/// The lines and the coordinates.
fn grid(language: &Language) -> Vec<Shape> {
    let lines = |every| {
        let places = (0..=9_u8).step_by(every).map(|line| f32::from(line) * CELL);
        Geometry::Lines(
            places.flat_map(|at| [vec![[at, 0.0], [at, SIDE]], vec![[0.0, at], [SIDE, at]]]).collect(),
        )
    };
    let mut shapes = vec![lines(1).stroked(Ink::RULE, 1.0), lines(3).stroked(Ink::BLACK, 2.2)];
    for number in 1..=9_usize {
        let at = (number as f32 - 0.5) * CELL;
        shapes.push(label(say!(language, "column-label", number), [at, -11.0], 11.0, false, Ink::SLATE));
        shapes.push(label(say!(language, "row-label", number), [-11.0, at], 11.0, false, Ink::SLATE));
    }
    shapes
}
