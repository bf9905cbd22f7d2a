//! One grid, drawn in units of its own and scaled to its place.

use pdf_writer::{Content, Name, Rect, Str};

use super::layout::Square;
use super::text::Font;
use crate::solver::Puzzle;
use crate::solver::grid::{Cell, Digit};

const CELL: f32 = 30.0;
const SIDE: f32 = 9.0 * CELL;
const THIN: f32 = 0.5;
const HEAVY: f32 = 2.2;
const DIGIT_SIZE: f32 = 19.0;
const MARK_SIZE: f32 = 8.0;
const MARK_PITCH: f32 = 8.5;
const FILLED_GREY: f32 = 0.4;
/// All digits of both fonts have this width and height, as shares of the font size.
const DIGIT_BOX: [f32; 2] = [0.556, 0.7];

/// The name of the empty grid, which a document holds once.
pub(super) const LINES: Name = Name(b"Grid");
pub(super) const BOUNDS: Rect = Rect { x1: -HEAVY, y1: -HEAVY, x2: SIDE + HEAVY, y2: SIDE + HEAVY };

pub(super) fn lines() -> Content {
    let mut content = Content::new();
    for line in 1..9u8 {
        let at = f32::from(line) * CELL;
        content.set_line_width(if line % 3 == 0 { HEAVY } else { THIN });
        content.move_to(at, 0.0).line_to(at, SIDE).move_to(0.0, at).line_to(SIDE, at).stroke();
    }
    content.set_line_width(HEAVY).rect(0.0, 0.0, SIDE, SIDE).stroke();
    content
}

/// Draws the givens in bold, and in the other cells the solution if there is one, or else any pencil marks.
pub(super) fn draw(content: &mut Content, square: &Square, puzzle: &Puzzle, solution: Option<&Puzzle>) {
    let scale = square.side / SIDE;
    content.save_state().transform([scale, 0.0, 0.0, scale, square.left, square.bottom]).x_object(LINES);
    let is_given = |cell: &Cell| puzzle.named(*cell).len() == 1;
    let large = |grid: &Puzzle, cell| Some((grid.named(cell).first()?, centre(cell)));
    let givens = Cell::all().filter(is_given).filter_map(|cell| large(puzzle, cell));
    digits(content, (Font::Bold, DIGIT_SIZE), givens);
    let open = Cell::all().filter(|cell| !is_given(cell));
    if let Some(solution) = solution {
        content.set_fill_gray(FILLED_GREY);
        digits(content, (Font::Regular, DIGIT_SIZE), open.filter_map(|cell| large(solution, cell)));
    } else if puzzle.cells().is_none() {
        let marks = |cell| {
            let named = Digit::all().filter(move |&digit| puzzle.named(cell).contains(digit));
            named.map(move |digit| (digit, mark_centre(cell, digit)))
        };
        digits(content, (Font::Regular, MARK_SIZE), open.flat_map(marks));
    }
    content.restore_state();
}

fn centre(cell: Cell) -> [f32; 2] {
    [(cell.column() as f32 + 0.5) * CELL, SIDE - (cell.row() as f32 + 0.5) * CELL]
}

fn mark_centre(cell: Cell, digit: Digit) -> [f32; 2] {
    let ([x, y], offset) = (centre(cell), |place: usize| (place as f32 - 1.0) * MARK_PITCH);
    [x + offset(digit.index() % 3), y - offset(digit.index() / 3)]
}

/// Centres each digit on its point. The moves between them are relative, so they repeat and compress well.
fn digits(content: &mut Content, (font, size): (Font, f32), digits: impl Iterator<Item = (Digit, [f32; 2])>) {
    content.begin_text().set_font(font.name(), size);
    let mut last = DIGIT_BOX.map(|extent| extent * size / 2.0);
    for (digit, at) in digits {
        content.next_line(at[0] - last[0], at[1] - last[1]).show(Str(&[b'0' + digit.value()]));
        last = at;
    }
    content.end_text();
}
