//! Grids as SVG, with a deduction drawn on them.

use crate::schema::{Sweep, candidates_of};
use crate::solver::Puzzle;
use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Link, Node};

const CELL: usize = 42;
const SIDE: usize = 9 * CELL;
/// From one candidate to the next in a cell.
const PITCH: usize = 13;
const RADIUS: f64 = 6.5;

pub(super) const STYLE: &str = "\
.board{display:block;width:100%}
.board text,.legend text{font-size:11px;text-anchor:middle;fill:var(--muted)}
.board .given,.board .placed{font-size:24px}
.board .given{fill:var(--fg);font-weight:700}
svg text.lit{fill:var(--bg);font-weight:700}
.thin{stroke:var(--line)}
.thick{stroke:var(--fg);stroke-width:1.6;stroke-linecap:square}
.house{fill:var(--accent);opacity:.14}
.cover{fill:var(--warn);opacity:.16}
.member{fill:var(--accent)}
.removed{fill:var(--bad)}
.strong,.weak{fill:none;stroke-width:2}
.strong{stroke:var(--good)}
.weak{stroke:var(--warn);stroke-dasharray:4 3}
";

type Point = (f64, f64);

/// Draws positions of one puzzle.
pub(super) struct Board<'a>(pub &'a Puzzle);

impl Board<'_> {
    /// The puzzle as written, even if its givens clash.
    pub(super) fn puzzle(&self) -> String {
        let is_marks = self.0.cells().is_none();
        frame("", &Cell::all().map(|cell| self.cell(cell, self.0.named(cell), is_marks)).collect::<String>())
    }

    pub(super) fn position(&self, position: &Position) -> String {
        frame("", &self.cells(position))
    }

    pub(super) fn step(&self, sweep: &Sweep, Deduction { pattern, removals, .. }: &Deduction) -> String {
        let houses = pattern.houses.iter().map(|&house| shade(house, "house"));
        let shades: String =
            houses.chain(pattern.covers.iter().map(|&house| shade(house, "cover"))).collect();
        let mut marks = self.cells(&sweep.before);
        marks.extend(pattern.links.iter().map(link));
        let mut members = [Cells::NONE; 9];
        for digit in pattern.digits {
            members[digit.index()] = (sweep.before.spots(digit) & pattern.cells) - removals[digit.index()];
        }
        marks.extend(candidates_of(members).map(|(cell, digit)| member(spot(cell, digit), digit)));
        marks.extend(candidates_of(*removals).map(|(cell, digit)| removed(spot(cell, digit), digit)));
        frame(&shades, &marks)
    }

    fn cells(&self, position: &Position) -> String {
        Cell::all().map(|cell| self.cell(cell, position.digits(cell), position.open.contains(cell))).collect()
    }

    fn cell(&self, cell: Cell, digits: Digits, is_open: bool) -> String {
        let class = if self.0.named(cell).len() == 1 { "given" } else { "placed" };
        let text = |digit| {
            if is_open {
                let (x, y) = spot(cell, digit);
                format!("<text x=\"{x}\" y=\"{}\">{digit}</text>", y + 4.0)
            } else {
                let (x, y) = (cell.column() * CELL + CELL / 2, cell.row() * CELL + CELL / 2 + 9);
                format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{digit}</text>")
            }
        };
        digits.into_iter().map(text).collect()
    }
}

pub(super) fn legend() -> String {
    let (centre, digit) = ((15.0, 10.0), Digit::new(4));
    let area = |class| format!("<rect class=\"{class}\" width=\"26\" height=\"20\"/>");
    let line = |class| format!("<path class=\"{class}\" d=\"M0 10h26\"/>");
    let entries = [
        (member(centre, digit), "pattern"),
        (removed(centre, digit), "removed"),
        (line("strong"), "strong link: at least one end is true"),
        (line("weak"), "weak link: at most one is"),
        (area("house"), "pattern's house"),
        (area("cover"), "cleared house"),
    ];
    entries
        .map(|(sign, meaning)| format!("<span><svg aria-hidden=\"true\">{sign}</svg>{meaning}</span>"))
        .concat()
}

/// Lines and coordinates, between what lies `under` and `over` them.
fn frame(under: &str, over: &str) -> String {
    let lines = |every| -> String {
        (0..=SIDE).step_by(every).map(|at| format!("M{at} 0v{SIDE}M0 {at}h{SIDE}")).collect()
    };
    let label = |line: usize| {
        let (at, number) = (line * CELL + CELL / 2, line + 1);
        format!("<text x=\"{at}\" y=\"-5\">c{number}</text><text x=\"-10\" y=\"{}\">r{number}</text>", at + 4)
    };
    format!(
        "<svg class=\"board\" role=\"img\" aria-label=\"Sudoku grid\" viewBox=\"-20 -18 {size} {size}\">{under}\
         <path class=\"thin\" d=\"{}\"/><path class=\"thick\" d=\"{}\"/>{}{over}</svg>",
        lines(CELL),
        lines(3 * CELL),
        (0..9).map(label).collect::<String>(),
        size = SIDE + 22,
    )
}

fn shade(house: House, class: &str) -> String {
    let (first, last) = (house.cell(0), house.cell(8));
    let (x, y) = (first.column() * CELL, first.row() * CELL);
    let (width, height) = ((last.column() + 1) * CELL - x, (last.row() + 1) * CELL - y);
    format!("<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>")
}

/// The centre of a candidate.
fn spot(cell: Cell, digit: Digit) -> Point {
    let along = |line: usize, place: usize| (line * CELL + CELL / 2 + place * PITCH - PITCH) as f64;
    (along(cell.column(), digit.index() % 3), along(cell.row(), digit.index() / 3))
}

fn member((x, y): Point, digit: Digit) -> String {
    format!("<circle class=\"member\" cx=\"{x}\" cy=\"{y}\" r=\"{RADIUS}\"/>{}", lit((x, y), digit))
}

/// A square, so that colour is not all that tells it from a member.
fn removed((x, y): Point, digit: Digit) -> String {
    format!("<path class=\"removed\" d=\"M{x} {y}m-6 -6h12v12h-12z\"/>{}", lit((x, y), digit))
}

fn lit((x, y): Point, digit: Digit) -> String {
    format!("<text class=\"lit\" x=\"{x}\" y=\"{}\">{digit}</text>", y + 4.0)
}

/// An arc, since a straight line would strike out the same digit in the cells between.
fn link(link: &Link) -> String {
    let end = |node: Node| node.cells.first().map(|cell| spot(cell, node.digit));
    let Some(((x1, y1), (x2, y2))) = end(link.from).zip(end(link.to)) else { return String::new() };
    let bend = 22.0 / (x2 - x1).hypot(y2 - y1);
    let (middle, aside) = ((x1.midpoint(x2), y1.midpoint(y2)), ((y2 - y1) * bend, (x1 - x2) * bend));
    // Towards the grid's centre, so that the arc stays on it.
    let centre = SIDE as f64 / 2.0;
    let side = (aside.0 * (centre - middle.0) + aside.1 * (centre - middle.1)).signum();
    let (x, y) = (middle.0 + side * aside.0, middle.1 + side * aside.1);
    let class = if link.strong { "strong" } else { "weak" };
    format!("<path class=\"{class}\" d=\"M{x1} {y1}Q{x:.0} {y:.0} {x2} {y2}\"/>")
}
