//! Grids as SVG, with a deduction drawn on them.

use maud::{Markup, html};

use super::page::joined;
use crate::solver::Puzzle;
use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Link, Node, Pattern, candidates_of};

const CELL: usize = 42;
const SIDE: usize = 9 * CELL;
/// From one candidate to the next in a cell.
const PITCH: usize = 13;
const RADIUS: f64 = 6.5;
/// The colours that the parts of a pattern take in turn.
const TINTS: usize = 4;

pub(super) const STYLE: &str = include_str!("steps_board.css");

type Coordinates = (f64, f64);

/// Draws positions of one puzzle.
pub(super) struct GridPainter<'a>(pub &'a Puzzle);

impl GridPainter<'_> {
    /// The puzzle as written, even if its givens clash.
    pub(super) fn puzzle(&self) -> Markup {
        let is_marks = self.0.cells().is_none();
        frame(
            Markup::default(),
            joined(Cell::all().map(|cell| self.cell(cell, self.0.named(cell), is_marks))),
        )
    }

    pub(super) fn position(&self, position: &Position) -> Markup {
        frame(Markup::default(), self.cells(position))
    }

    pub(super) fn step(
        &self,
        before: &Position,
        Deduction { pattern, removals, placements }: &Deduction,
    ) -> Markup {
        let houses = pattern.houses.iter().map(|&house| shade(house, "house"));
        let shades = houses.chain(pattern.covers.iter().map(|&house| shade(house, "cover")));
        let mut marks = vec![self.cells(before)];
        marks.extend(pattern.links.iter().map(link));
        // A candidate of several parts takes the colour of the first.
        let mut drawn = *removals;
        for (tint, cells, digits) in groups(pattern) {
            for digit in digits {
                let members = (before.spots(digit) & cells) - drawn[digit.index()];
                drawn[digit.index()] |= members;
                marks.extend(members.into_iter().map(|cell| member(spot(cell, digit), digit, tint)));
            }
        }
        marks.extend(candidates_of(*removals).map(|(cell, digit)| removed(spot(cell, digit), digit)));
        marks.extend(candidates_of(*placements).map(|(cell, digit)| placed(cell, digit)));
        frame(joined(shades), joined(marks))
    }

    fn cells(&self, position: &Position) -> Markup {
        joined(Cell::all().map(|cell| self.cell(cell, position.digits(cell), position.open.contains(cell))))
    }

    fn cell(&self, cell: Cell, digits: Digits, is_open: bool) -> Markup {
        let class = if self.0.named(cell).len() == 1 { "given" } else { "placed" };
        let text = |digit| {
            if is_open {
                let (x, y) = spot(cell, digit);
                html! { text x=(x) y=(y + 4.0) { (digit) } }
            } else {
                let x = cell.column() * CELL + CELL / 2;
                let y = cell.row() * CELL + CELL / 2 + 9;
                html! { text class=(class) x=(x) y=(y) { (digit) } }
            }
        };
        joined(digits.into_iter().map(text))
    }
}

/// The candidates to light up, each group with the number of its colour.
fn groups(pattern: &Pattern) -> Vec<(usize, Cells, Digits)> {
    let parts = pattern.parts.iter().enumerate().map(|(tint, part)| (tint % TINTS, part.cells, part.digits));
    let nodes = pattern.links.iter().flat_map(|link| [link.from, link.to]);
    let nodes = nodes.map(|node| (pattern.parts.len() % TINTS, node.cells, node.digit.alone()));
    let groups: Vec<_> = parts.chain(nodes).collect();
    let named = groups.iter().fold(Digits::NONE, |named, group| named | group.2);
    groups.into_iter().chain([(0, pattern.cells, pattern.digits - named)]).collect()
}

pub(super) fn legend() -> Markup {
    let centre = (15.0, 10.0);
    let digit = Digit::new(4);
    let area = |class: &str| html! { rect class=(class) width="26" height="20" {} };
    let line = |class: &str| html! { path class=(class) d="M0 10h26" {} };
    let entries = [
        (member(centre, digit, 0), "pattern"),
        (member(centre, digit, 1), "its next part"),
        (removed(centre, digit), "removed"),
        (line("strong"), "strong link: at least one end is true"),
        (line("weak"), "weak link: at most one is"),
        (area("house"), "pattern's house"),
        (area("cover"), "cleared house"),
    ];
    html! {
        @for (sign, meaning) in entries {
            span { svg aria-hidden="true" { (sign) } (meaning) }
        }
    }
}

/// Lines and coordinates, between what lies `under` and `over` them.
fn frame(under: Markup, over: Markup) -> Markup {
    let lines = |every| -> String {
        (0..=SIDE).step_by(every).map(|at| format!("M{at} 0v{SIDE}M0 {at}h{SIDE}")).collect()
    };
    html! {
        svg.board role="img" aria-label="Sudoku grid" viewBox=(format!("-20 -18 {0} {0}", SIDE + 22)) {
            (under)
            path.thin d=(lines(CELL)) {}
            path.thick d=(lines(3 * CELL)) {}
            @for line in 0..9 {
                @let at = line * CELL + CELL / 2;
                text x=(at) y="-5" { "c" (line + 1) }
                text x="-10" y=(at + 4) { "r" (line + 1) }
            }
            (over)
        }
    }
}

fn shade(house: House, class: &str) -> Markup {
    let first = house.cell(0);
    let last = house.cell(8);
    let x = first.column() * CELL;
    let y = first.row() * CELL;
    let width = (last.column() + 1) * CELL - x;
    let height = (last.row() + 1) * CELL - y;
    html! { rect class=(class) x=(x) y=(y) width=(width) height=(height) {} }
}

/// The centre of a candidate.
fn spot(cell: Cell, digit: Digit) -> Coordinates {
    let along = |line: usize, place: usize| (line * CELL + CELL / 2 + place * PITCH - PITCH) as f64;
    (along(cell.column(), digit.index() % 3), along(cell.row(), digit.index() / 3))
}

fn member((x, y): Coordinates, digit: Digit, tint: usize) -> Markup {
    html! { circle class={ "member" (tint) } cx=(x) cy=(y) r=(RADIUS) {} (lit((x, y), digit)) }
}

/// A digit that the step places, on a square that hides the cell's candidates.
fn placed(cell: Cell, digit: Digit) -> Markup {
    let x = cell.column() * CELL + CELL / 2;
    let y = cell.row() * CELL + CELL / 2;
    html! { rect.member1 x=(x - 20) y=(y - 20) width="40" height="40" rx="6" {} text.lit.placed x=(x) y=(y + 9) { (digit) } }
}

/// A square, so that colour is not all that tells it from a member.
fn removed((x, y): Coordinates, digit: Digit) -> Markup {
    html! { path.removed d=(format!("M{x} {y}m-6 -6h12v12h-12z")) {} (lit((x, y), digit)) }
}

fn lit((x, y): Coordinates, digit: Digit) -> Markup {
    html! { text.lit x=(x) y=(y + 4.0) { (digit) } }
}

/// An arc, since a straight line would strike out the same digit in the cells between.
fn link(link: &Link) -> Markup {
    // A group is joined at its middle.
    let end = |node: Node| {
        let first = spot(node.cells.first()?, node.digit);
        let last = spot(node.cells.into_iter().last()?, node.digit);
        Some((first.0.midpoint(last.0), first.1.midpoint(last.1)))
    };
    let Some(((x1, y1), (x2, y2))) = end(link.from).zip(end(link.to)) else { return Markup::default() };
    let bend = 22.0 / (x2 - x1).hypot(y2 - y1).max(1.0);
    let middle = (x1.midpoint(x2), y1.midpoint(y2));
    let aside = ((y2 - y1) * bend, (x1 - x2) * bend);
    // Towards the grid's centre, so that the arc stays on it.
    let centre = SIDE as f64 / 2.0;
    let side = (aside.0 * (centre - middle.0) + aside.1 * (centre - middle.1)).signum();
    let x = middle.0 + side * aside.0;
    let y = middle.1 + side * aside.1;
    let class = if link.strong { "strong" } else { "weak" };
    html! { path class=(class) d=(format!("M{x1} {y1}Q{x:.0} {y:.0} {x2} {y2}")) {} }
}
