//! The shapes of a figure on a page.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use super::fonts::Style;
use super::page::Page;
use super::shaping::{Line, rounded};
use crate::figure::{Geometry, Ink, Shape};

/// How far along its tangents a quarter circle's control points lie, as a share of the radius.
const ARC: f32 = 0.5523;

impl Page<'_, '_> {
    /// `origin` is where the shapes' own lies on the page, and `scale` the points in one of their units.
    pub(super) fn draw_shapes(&mut self, shapes: &[Shape], origin: [f32; 2], scale: f32) {
        let on_page = |[x, y]: [f32; 2]| [rounded(origin[0] + x * scale), rounded(origin[1] - y * scale)];
        let content = &mut self.content;
        content.save_state().set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for shape in shapes {
            match shape {
                Shape::Text { text, at, size, is_bold, ink } => {
                    let style = if *is_bold { Style::Bold } else { Style::Regular };
                    let line = self.labels.entry((text.clone(), style));
                    let line = line.or_insert_with(|| Line::new(self.fonts, text, |_| style, None));
                    let [x, y] = on_page(*at);
                    let is_faint = self.layout.is_large && *ink == Ink::SLATE;
                    set_ink(content, if is_faint { Ink::BLACK } else { *ink }, false);
                    line.draw_glyphs(
                        content,
                        self.fonts,
                        rounded(size * scale),
                        [x - line.width * size * scale / 2.0, y],
                    );
                }
                Shape::Path { geometry, fill, stroke } => {
                    fill.iter().for_each(|&ink| set_ink(content, ink, false));
                    if let Some(stroke) = stroke {
                        set_ink(content, stroke.ink, true);
                        content.set_line_width(rounded(stroke.width * scale).max(self.layout.line_width));
                        content.set_dash_pattern(
                            stroke.dashes.iter().map(|length| rounded(length * scale)),
                            0.0,
                        );
                    }
                    trace(content, geometry, on_page);
                    match (fill, stroke) {
                        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                        (Some(_), None) => content.fill_nonzero(),
                        (None, _) => content.stroke(),
                    };
                }
            }
        }
        content.restore_state();
    }
}

/// Greys stay greys, so that a press needs only black for them.
fn set_ink(content: &mut Content, Ink(rgb): Ink, is_stroke: bool) {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| rounded(f32::from(level) / 255.0));
    match (red == green && green == blue, is_stroke) {
        (true, true) => content.set_stroke_gray(red),
        (true, false) => content.set_fill_gray(red),
        (false, true) => content.set_stroke_rgb(red, green, blue),
        (false, false) => content.set_fill_rgb(red, green, blue),
    };
}

fn trace(content: &mut Content, geometry: &Geometry, on_page: impl Fn([f32; 2]) -> [f32; 2]) {
    let towards = |from: [f32; 2], to: [f32; 2], share: f32| {
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
    };
    let bend = |content: &mut Content, [start, control, end]: [[f32; 2]; 3], share: f32| {
        let [[x1, y1], [x2, y2], [x, y]] =
            [towards(start, control, share), towards(end, control, share), end].map(&on_page);
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let go = |content: &mut Content, point: [f32; 2], is_first: bool| {
        let [x, y] = on_page(point);
        if is_first {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    };
    let ([x, y], [width, height], radius) = match *geometry {
        Geometry::Circle { centre, radius } => (centre.map(|at| at - radius), [2.0 * radius; 2], radius),
        Geometry::Rectangle { corner, size, rounding } => (corner, size, rounding),
        Geometry::Curve(curve) => {
            go(content, curve[0], true);
            return bend(content, curve, 2.0 / 3.0);
        }
        Geometry::Lines(ref lines) => {
            return lines
                .iter()
                .flat_map(|line| line.iter().enumerate())
                .for_each(|(place, &it)| go(content, it, place == 0));
        }
    };
    let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
    for (place, corner) in corners.into_iter().enumerate() {
        let [before, after] = if place % 2 == 0 { [height, width] } else { [width, height] };
        let start = towards(corner, corners[(place + 3) % 4], radius / before);
        go(content, start, place == 0);
        if radius > 0.0 {
            bend(content, [start, corner, towards(corner, corners[(place + 1) % 4], radius / after)], ARC);
        }
    }
    content.close_path();
}
