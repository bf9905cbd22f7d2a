//! The six types of unique rectangle, and the hidden rectangle.

use super::rectangle::{Rectangle, RoofShape};
use crate::solver::grid::{Cell, Cells, Digit, Digits, House};
use crate::solver::technique::{Findings, Pattern, Scope, View};

fn with_roof<'a>(view: &'a View, forms: &'a [RoofShape]) -> impl Iterator<Item = &'a Rectangle> {
    view.rectangles(forms[0].has_floor_in_line()).iter().filter(|rectangle| forms.contains(&rectangle.form))
}

pub(crate) fn one(view: &View, _: Scope, findings: &mut Findings) {
    for rectangle in with_roof(view, &[RoofShape::OneCorner]) {
        findings.remove_all(view, (rectangle.pair(), rectangle.roof), || rectangle.pattern());
    }
}

pub(crate) fn two(view: &View, _: Scope, findings: &mut Findings) {
    with_roof(view, &[RoofShape::Side]).for_each(|rectangle| lone_extra(view, rectangle, findings));
}

pub(crate) fn three(view: &View, _: Scope, findings: &mut Findings) {
    for rectangle in with_roof(view, &[RoofShape::Side]).filter(|rectangle| only_extra(rectangle).is_none()) {
        let [a, b] = rectangle.digits;
        for house in rectangle.roof_houses() {
            let free = (house.cells() & view.open) - view.spots(a) - view.spots(b);
            Subset { rectangle, house, cells: Cells::NONE, size: 1, digits: rectangle.extras }
                .grow(view, free, findings);
        }
    }
}

pub(crate) fn four(view: &View, _: Scope, findings: &mut Findings) {
    for rectangle in with_roof(view, &[RoofShape::Side]) {
        for house in rectangle.roof_houses() {
            for [held, other] in rectangle.either_way() {
                if rectangle.confines(view, held, house.cells()) {
                    let pattern = || confined(view, rectangle, held, &[house]);
                    findings.remove(other, view.spots(other) & rectangle.roof, pattern);
                }
            }
        }
    }
}

pub(crate) fn five(view: &View, _: Scope, findings: &mut Findings) {
    with_roof(view, &[RoofShape::Diagonal, RoofShape::ThreeCorners])
        .for_each(|rectangle| lone_extra(view, rectangle, findings));
}

pub(crate) fn six(view: &View, _: Scope, findings: &mut Findings) {
    for rectangle in with_roof(view, &[RoofShape::Diagonal]) {
        let [[top, left], [bottom, right]] = rectangle.diagonal.map(lines_of);
        let lines = [top, bottom, left, right];
        for digit in rectangle.digits {
            if rectangle.confines(view, digit, cells_of(&lines)) {
                let pattern = || confined(view, rectangle, digit, &lines);
                findings.remove(digit, view.spots(digit) & rectangle.roof, pattern);
            }
        }
    }
}

pub(crate) fn hidden(view: &View, _: Scope, findings: &mut Findings) {
    for rectangle in with_roof(view, &[RoofShape::Diagonal, RoofShape::ThreeCorners]) {
        let facing_floor = &rectangle.diagonal[usize::from(rectangle.form == RoofShape::ThreeCorners)..];
        for &corner in facing_floor {
            let lines = lines_of(corner);
            for [held, other] in rectangle.either_way() {
                if rectangle.confines(view, held, cells_of(&lines)) {
                    let pattern = || confined(view, rectangle, held, &lines);
                    findings.remove(other, view.spots(other) & corner.alone(), pattern);
                }
            }
        }
    }
}

fn only_extra(rectangle: &Rectangle) -> Option<Digit> {
    rectangle.extras.first().filter(|extra| extra.alone() == rectangle.extras)
}

/// If the roof has one extra digit, one of its cells holds that.
fn lone_extra(view: &View, rectangle: &Rectangle, findings: &mut Findings) {
    if let Some(extra) = only_extra(rectangle) {
        let targets = rectangle.roof.into_iter().fold(view.spots(extra), |seen, cell| seen & cell.peers());
        findings.remove(extra, targets, || rectangle.pattern().with("extra", rectangle.roof, extra.alone()));
    }
}

/// Cells of a house, with the roof as one more cell that holds the extras.
#[derive(Clone, Copy)]
struct Subset<'a> {
    rectangle: &'a Rectangle,
    house: House,
    cells: Cells,
    size: usize,
    digits: Digits,
}

impl Subset<'_> {
    /// Tries every way to add cells of `free`, of which there are at most seven.
    fn grow(self, view: &View, mut free: Cells, findings: &mut Findings) {
        for cell in free {
            free = free.without_first();
            let cells = self.cells | cell.alone();
            let digits = self.digits | view.marks()[cell];
            let grown = Self { cells, digits, size: self.size + 1, ..self };
            if digits.len() == grown.size {
                let Rectangle { roof, extras, .. } = *self.rectangle;
                findings.remove_all(view, (digits, self.house.cells() - cells - roof), || {
                    let pattern = self.rectangle.pattern().with("extras", roof, extras);
                    pattern.with("subset", cells, digits).covering([self.house])
                });
            }
            grown.grow(view, free, findings);
        }
    }
}

fn lines_of(cell: Cell) -> [House; 2] {
    [House::row(cell.row()), House::column(cell.column())]
}

fn cells_of(houses: &[House]) -> Cells {
    houses.iter().fold(Cells::NONE, |cells, house| cells | house.cells())
}

fn confined(view: &View, rectangle: &Rectangle, digit: Digit, houses: &[House]) -> Pattern {
    let spots = view.spots(digit) & cells_of(houses);
    rectangle.pattern().with("only spots", spots, digit.alone()).within(houses.iter().copied())
}
