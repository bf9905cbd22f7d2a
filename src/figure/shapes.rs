//! The few shapes that every format can draw. Lengths are in a figure's own units, from the grid's top left corner.

use crate::solver::grid::{Cell, Digit};

pub(super) const CELL: f32 = 48.0;
pub(super) const SIDE: f32 = 9.0 * CELL;
/// From one candidate to the next in a cell.
const PITCH: f32 = 13.5;
/// Of the mark on a candidate.
pub(super) const RADIUS: f32 = 6.7;
/// The left, the top and the side of the square that holds a figure, with its coordinates.
pub(crate) const FRAME: [f32; 3] = [-20.0, -19.0, SIDE + 23.0];
/// The width and the height of a sign in the legend.
pub(crate) const SIGN: [f32; 2] = [28.0, 20.0];

pub(super) type Point = [f32; 2];

/// Red, green and blue. Nothing is transparent, which printers dislike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink(pub u32);

impl Ink {
    pub(crate) const BLACK: Self = Self(0x000000);
    pub(super) const WHITE: Self = Self(0xffffff);
    pub(crate) const SLATE: Self = Self(0x444444);
    pub(super) const RULE: Self = Self(0xaaaaaa);
    pub(super) const RED: Self = Self(0xc92a2a);
    pub(super) const GREEN: Self = Self(0x157347);
    pub(super) const ORANGE: Self = Self(0xb35c00);
    pub(super) const PALE_BLUE: Self = Self(0xdfeafb);
    pub(super) const PALE_GREEN: Self = Self(0xcdeed8);
    pub(super) const PALE_ORANGE: Self = Self(0xfef3e2);
    pub(super) const PALE_YELLOW: Self = Self(0xfff3a8);

    /// The colours that sets take in turn.
    pub(super) fn tint(tint: usize) -> Self {
        [Self(0x1f5fc4), Self::GREEN, Self::ORANGE, Self(0x7b3fb5), Self(0x0b7f95), Self(0xb0267a)][tint % 6]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Path {
        geometry: Geometry,
        fill: Option<Ink>,
        stroke: Option<Stroke>,
    },
    /// `at` is the middle of its baseline.
    Text {
        text: String,
        at: Point,
        size: f32,
        is_bold: bool,
        ink: Ink,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Circle {
        centre: Point,
        radius: f32,
    },
    Rectangle {
        corner: Point,
        size: Point,
        rounding: f32,
    },
    /// Each from its first point through the others.
    Lines(Vec<Vec<Point>>),
    /// A quadratic one: start, control point and end.
    Curve([Point; 3]),
}

/// Its ends and corners are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub ink: Ink,
    pub width: f32,
    /// The lengths of dashes and gaps in turn.
    pub dashes: &'static [f32],
}

impl Geometry {
    pub(super) fn square([x, y]: Point, half: f32, rounding: f32) -> Self {
        Self::Rectangle { corner: [x - half, y - half], size: [2.0 * half; 2], rounding }
    }

    pub(super) fn filled(self, ink: Ink) -> Shape {
        Shape::Path { geometry: self, fill: Some(ink), stroke: None }
    }

    pub(super) fn stroked(self, ink: Ink, width: f32) -> Shape {
        self.dashed(ink, width, &[])
    }

    pub(super) fn dashed(self, ink: Ink, width: f32, dashes: &'static [f32]) -> Shape {
        Shape::Path { geometry: self, fill: None, stroke: Some(Stroke { ink, width, dashes }) }
    }

    /// White, with a rim.
    pub(super) fn hollow(self, ink: Ink) -> Shape {
        Shape::Path {
            geometry: self,
            fill: Some(Ink::WHITE),
            stroke: Some(Stroke { ink, width: 1.3, dashes: &[] }),
        }
    }
}

/// Text whose digits are centred on a point.
pub(super) fn label(text: impl ToString, [x, y]: Point, size: f32, is_bold: bool, ink: Ink) -> Shape {
    Shape::Text { text: text.to_string(), at: [x, y + 0.36 * size], size, is_bold, ink }
}

pub(super) fn centre(cell: Cell) -> Point {
    [cell.column(), cell.row()].map(|line| (line as f32 + 0.5) * CELL)
}

/// The centre of a candidate.
pub(super) fn spot(cell: Cell, digit: Digit) -> Point {
    let [x, y] = centre(cell);
    let offset = |place: usize| (place as f32 - 1.0) * PITCH;
    [x + offset(digit.index() % 3), y + offset(digit.index() / 3)]
}

pub(super) fn distance([x, y]: Point, [other_x, other_y]: Point) -> f32 {
    ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt()
}
