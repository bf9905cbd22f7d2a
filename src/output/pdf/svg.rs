//! One grid as SVG, drawn as on paper. Its digits are outlines, so it needs no font.

use std::fmt::Write;

use maud::html;
use rustybuzz::ttf_parser::OutlineBuilder;

use super::fonts::{Font, Fonts, Style};
use super::grid::{CELL, FILLED_GREY, SIDE, lettering};
use crate::solver::{Digit, Puzzle};

/// The lines between cells are 0.75 pt wide once a picture is 7.3 cm wide.
const THIN: f32 = 1.0;
const HEAVY: f32 = 2.6;

/// How every picture starts.
pub(crate) const SVG_OPENING: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="-2 -2 274 274"><title>Sudoku</title>"#;

pub(crate) fn grid_svg(fonts: &Fonts, puzzle: &Puzzle, solution: Option<&Puzzle>, is_large: bool) -> String {
    let lines = |step| {
        String::from_iter(
            (0..=9u8).step_by(step).map(|line| format!("M{0} 0v{SIDE}M0 {0}h{SIDE}", f32::from(line) * CELL)),
        )
    };
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox=(format!("-2 -2 {0} {0}", SIDE + 4.0)) {
            title { "Sudoku" }
            rect width=(SIDE) height=(SIDE) fill="#fff" {}
            path d=(lines(1)) stroke="#000" stroke-width=(THIN) {}
            path d=(lines(3)) stroke="#000" stroke-width=(HEAVY) stroke-linecap="square" {}
            @for (is_grey, (style, size), digits) in lettering(puzzle, solution, is_large) {
                @let level = if is_grey { (255.0 * FILLED_GREY) as u8 } else { 0 };
                path fill=(format!("#{level:02x}{level:02x}{level:02x}")) d=(outlines(fonts, (style, size), &digits)) {}
            }
        }
    };
    picture.into_string() + "\n"
}

fn outlines(fonts: &Fonts, (style, size): (Style, f32), digits: &[(Digit, [f32; 2])]) -> String {
    let mut path = String::new();
    for (font, &(digit, origin)) in
        fonts.get(style).into_iter().flat_map(|font| digits.iter().map(move |it| (font, it)))
    {
        let glyph = font.face.glyph_index(char::from(b'0' + digit.value()));
        glyph.and_then(|glyph| {
            font.face.outline_glyph(glyph, &mut Pen { font, size, origin, path: &mut path })
        });
    }
    path
}

struct Pen<'a> {
    font: &'a Font<'a>,
    size: f32,
    /// From the grid's lower left corner, as on paper.
    origin: [f32; 2],
    path: &'a mut String,
}

impl Pen<'_> {
    fn draw(&mut self, command: char, points: &[[f32; 2]]) {
        self.path.push(command);
        for point in points {
            let [x, y] = [0, 1].map(|axis| self.origin[axis] + self.size * self.font.scaled(point[axis]));
            write!(self.path, "{x:.2} {:.2} ", SIDE - y).expect("writing to memory cannot fail");
        }
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.draw('Z', &[]);
    }
}
