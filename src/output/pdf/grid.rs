//! One grid, drawn in units of its own and scaled to its place.

use pdf_writer::{Content, Name, Rect, Str};

use super::fonts::Style;
use super::layout::{Layout, Square};
use super::shaping::rounded;
use crate::solver::Puzzle;
use crate::solver::grid::{Cell, Digit};

pub(super) const CELL: f32 = 30.0;
pub(super) const SIDE: f32 = 9.0 * CELL;
const DIGIT_SIZE: f32 = 18.0;
pub(super) const LARGE_DIGIT_SIZE: f32 = 22.0;
const MARK_SIZE: f32 = 7.5;
const MARK_PITCH: f32 = 8.5;
pub(super) const FILLED_GREY: f32 = 0.4;
/// Of all digits in the regular and the bold font, and their height, as shares of the size.
const DIGIT_WIDTHS: [f32; 2] = [0.636, 0.696];
const DIGIT_HEIGHT: f32 = 0.729;

/// The empty grid at one size, which a document holds once.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rules {
    thin: f32,
}

impl Rules {
    fn new(side: f32, least_points: f32) -> Self {
        Self { thin: (100.0 * least_points * SIDE / side).ceil().max(50.0) / 100.0 }
    }

    pub(super) fn name(self) -> String {
        format!("Grid{:.0}", 100.0 * self.thin)
    }

    fn heavy(self) -> f32 {
        (2.4 * self.thin).max(2.2)
    }

    pub(super) fn bounds(self) -> Rect {
        Rect::new(-self.heavy(), -self.heavy(), SIDE + self.heavy(), SIDE + self.heavy())
    }

    pub(super) fn content(self) -> Content {
        let mut content = Content::new();
        for line in 1..9u8 {
            let at = f32::from(line) * CELL;
            content.set_line_width(if line % 3 == 0 { self.heavy() } else { self.thin });
            content.move_to(at, 0.0).line_to(at, SIDE).move_to(0.0, at).line_to(SIDE, at).stroke();
        }
        content.set_line_width(self.heavy()).rect(0.0, 0.0, SIDE, SIDE).stroke();
        content
    }
}

/// Digits in one style and size, grey or black, each with the point where it starts.
type Lettering = (bool, (Style, f32), Vec<(Digit, [f32; 2])>);

/// The givens in bold, and in the other cells the solution if there is one, or else any pencil marks.
pub(super) fn lettering(puzzle: &Puzzle, solution: Option<&Puzzle>, is_large: bool) -> Vec<Lettering> {
    let size = if is_large { LARGE_DIGIT_SIZE } else { DIGIT_SIZE };
    let (givens, open): (Vec<_>, Vec<_>) = Cell::all().partition(|&cell| puzzle.named(cell).len() == 1);
    let large = |grid: &Puzzle, cells: &[Cell]| {
        Vec::from_iter(cells.iter().filter_map(|&it| Some((grid.named(it).first()?, centre(it)))))
    };
    let marks =
        |&cell: &Cell| puzzle.named(cell).into_iter().map(move |digit| (digit, mark_centre(cell, digit)));
    let others = match solution {
        Some(solution) => (!is_large, (Style::Regular, size), large(solution, &open)),
        None => (false, (Style::Regular, MARK_SIZE), open.iter().flat_map(marks).collect()),
    };
    let mut all = vec![(false, (Style::Bold, size), large(puzzle, &givens)), others];
    all.retain(|(.., digits)| !digits.is_empty());
    for (_, (style, size), digits) in &mut all {
        let half = [DIGIT_WIDTHS[*style as usize], DIGIT_HEIGHT].map(|extent| extent * *size / 2.0);
        digits.iter_mut().for_each(|(_, at)| *at = [at[0] - half[0], at[1] - half[1]]);
    }
    all
}

/// The moves between digits are relative, so they repeat and compress well.
pub(super) fn draw(
    content: &mut Content,
    (layout, square): (&Layout, &Square),
    puzzle: &Puzzle,
    solution: Option<&Puzzle>,
) -> Rules {
    let rules = Rules::new(square.side, layout.line_width);
    let scale = square.side / SIDE;
    content
        .save_state()
        .transform([scale, 0.0, 0.0, scale, square.left, square.bottom])
        .x_object(Name(rules.name().as_bytes()));
    for (is_grey, (style, size), digits) in lettering(puzzle, solution, layout.is_large) {
        content
            .set_fill_gray(if is_grey { FILLED_GREY } else { 0.0 })
            .begin_text()
            .set_font(style.name(), size);
        let mut last = [0.0; 2];
        for (digit, at) in digits {
            content
                .next_line(rounded(at[0] - last[0]), rounded(at[1] - last[1]))
                .show(Str(&[0, digit.value()]));
            last = at;
        }
        content.end_text();
    }
    content.restore_state();
    rules
}

fn centre(cell: Cell) -> [f32; 2] {
    [(cell.column() as f32 + 0.5) * CELL, SIDE - (cell.row() as f32 + 0.5) * CELL]
}

fn mark_centre(cell: Cell, digit: Digit) -> [f32; 2] {
    let [x, y] = centre(cell);
    let offset = |place: usize| (place as f32 - 1.0) * MARK_PITCH;
    [x + offset(digit.index() % 3), y - offset(digit.index() / 3)]
}
