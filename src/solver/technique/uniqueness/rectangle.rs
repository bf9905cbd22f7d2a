//! The rectangles that must not end up with only two digits.

use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Pattern, View};

/// Four open cells in two rows, two columns and two boxes, where the start allowed both digits everywhere.
#[derive(Clone, Copy)]
pub(in crate::solver::technique) struct Rectangle {
    /// The corners with just the two digits. There is at least one.
    pub(super) floor: Cells,
    /// The corners with other candidates.
    pub(super) roof: Cells,
    pub(super) digits: [Digit; 2],
    /// Those other candidates.
    pub(super) extras: Digits,
    /// The first corner of the floor, and the one opposite.
    pub(super) diagonal: [Cell; 2],
    pub(super) form: RoofShape,
}

/// Where the roof is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RoofShape {
    OneCorner,
    Side,
    Diagonal,
    ThreeCorners,
}

impl Rectangle {
    pub(in crate::solver::technique) fn all(view: &View, start: &Position) -> Vec<Self> {
        let [_, several, crowded] = view.cells_with_more_than();
        let (marks, pairs, mut all) = (view.marks(), several - crowded, Vec::with_capacity(16));
        pairs.for_each(|first| {
            let digits @ [a, b] = marks.first(first);
            let floors = pairs & view.spots(a) & view.spots(b);
            // Leaving out earlier floors finds each rectangle once.
            let earlier = floors & Cells(first.alone().0 * 2 - 1);
            let allowed = start.spots(a) & start.spots(b);
            let corners = (allowed & several & (view.spots(a) | view.spots(b))) - earlier;
            let [row, column, block] = first.houses().map(House::cells);
            for upright in corners & column {
                let is_near = block.contains(upright);
                for level in corners & if is_near { row - block } else { row & block } {
                    let opposite = Cell::at(upright.row(), level.column());
                    if !corners.contains(opposite) {
                        continue;
                    }
                    let form = match [upright, level, opposite].map(|cell| floors.contains(cell)) {
                        [true, true, true] => continue,
                        [false, false, false] => RoofShape::ThreeCorners,
                        [false, false, true] => RoofShape::Diagonal,
                        [_, _, false] if floors.contains(upright) != floors.contains(level) => {
                            RoofShape::Side
                        }
                        _ => RoofShape::OneCorner,
                    };
                    let cells = first.alone() | upright.alone() | level.alone() | opposite.alone();
                    let extras = (marks[upright] | marks[level] | marks[opposite]) - marks[first];
                    let (floor, roof) = (cells & floors, cells - floors);
                    all.push(Self { floor, roof, digits, extras, diagonal: [first, opposite], form });
                }
            }
        });
        all
    }

    pub(super) fn cells(&self) -> Cells {
        self.floor | self.roof
    }

    pub(super) fn pair(&self) -> Digits {
        self.digits[0].alone() | self.digits[1].alone()
    }

    /// Each of the two digits, with the other.
    pub(super) fn either_way(&self) -> [[Digit; 2]; 2] {
        let [a, b] = self.digits;
        [[a, b], [b, a]]
    }

    /// The houses that hold the whole roof.
    pub(super) fn roof_houses(&self) -> impl Iterator<Item = House> {
        let houses = self.roof.first().unwrap_or(self.diagonal[1]).houses();
        houses.into_iter().filter(|house| (self.roof - house.cells()).is_empty())
    }

    /// Whether, among `cells`, only the corners can hold `digit`.
    pub(super) fn confines(&self, position: &Position, digit: Digit, cells: Cells) -> bool {
        !position.boards[digit.index()].meets(cells - self.cells())
    }

    pub(super) fn pattern(&self) -> Pattern {
        Pattern::default().with("rectangle", self.cells(), self.pair())
    }
}
