//! The signs that both a figure and its legend draw. Each differs from the others in shape too, for pages without colour.

use super::model::Look;
use super::shapes::{Geometry, Ink, Point, RADIUS, Shape, distance, label};
use crate::solver::grid::Digit;

pub(super) const MARK_SIZE: f32 = 12.0;
/// From a group's candidates to its outline.
pub(super) const GROUP_RADIUS: f32 = RADIUS + 2.4;
const HEAD_LENGTH: f32 = 7.5;

pub(super) fn member(centre: Point, digit: Digit, look: Look, tint: usize) -> [Shape; 2] {
    let ink = Ink::tint(tint);
    match look {
        Look::Hollow => [
            Geometry::Circle { centre, radius: RADIUS - 0.5 }.hollow(ink),
            label(digit, centre, MARK_SIZE - 1.0, true, ink),
        ],
        _ => [Geometry::Circle { centre, radius: RADIUS }.filled(ink), lit(centre, digit)],
    }
}

pub(super) fn removed(centre: Point, digit: Digit) -> [Shape; 2] {
    [Geometry::square(centre, RADIUS - 0.2, 0.0).filled(Ink::RED), lit(centre, digit)]
}

pub(super) fn spared(centre: Point, digit: Digit) -> [Shape; 2] {
    [
        Geometry::square(centre, RADIUS - 0.7, 0.0).hollow(Ink::RED),
        label(digit, centre, MARK_SIZE - 1.0, true, Ink::RED),
    ]
}

fn lit(centre: Point, digit: Digit) -> Shape {
    label(digit, centre, MARK_SIZE - 1.0, true, Ink::WHITE)
}

pub(super) fn start(centre: Point) -> Shape {
    Geometry::Circle { centre, radius: RADIUS + 2.2 }.stroked(Ink::BLACK, 1.6)
}

pub(super) fn outline(area: Geometry, tint: usize) -> Shape {
    const DASHES: [&[f32]; 5] = [&[], &[7.0, 4.0], &[0.5, 3.5], &[9.0, 4.0, 0.5, 4.0], &[3.0, 4.0]];
    area.dashed(Ink::tint(tint), 2.0, DASHES[tint % DASHES.len()])
}

pub(super) fn dead_end(area: Geometry) -> Shape {
    area.stroked(Ink::RED, 3.2)
}

pub(super) fn house(area: Geometry) -> Shape {
    area.filled(Ink::PALE_BLUE)
}

/// Its fill, and the edge that goes over other shading.
pub(super) fn cover(area: Geometry) -> [Shape; 2] {
    [area.clone().filled(Ink::PALE_ORANGE), area.dashed(Ink::ORANGE, 1.2, &[1.0, 3.0])]
}

pub(super) fn placed(area: Geometry) -> Shape {
    area.filled(Ink::PALE_GREEN)
}

/// The number of a trial's placement.
pub(super) fn turn([x, y]: Point, number: usize, tint: usize) -> [Shape; 2] {
    let tab = Geometry::Rectangle { corner: [x - 9.0, y - 5.5], size: [18.0, 11.0], rounding: 2.0 };
    [tab.filled(Ink::tint(tint)), label(format!("{number}."), [x, y], 9.5, true, Ink::WHITE)]
}

/// A band round the candidates of a group.
pub(super) fn group(spots: Vec<Point>) -> [Shape; 2] {
    let line = Geometry::Lines(vec![spots]);
    [
        line.clone().stroked(Ink::SLATE, 2.0 * GROUP_RADIUS),
        line.stroked(Ink::PALE_YELLOW, 2.0 * GROUP_RADIUS - 2.4),
    ]
}

pub(super) fn link(curve @ [start, control, end]: [Point; 3], is_strong: bool, has_head: bool) -> Vec<Shape> {
    let (ink, dashes): (_, &[f32]) = if is_strong { (Ink::GREEN, &[]) } else { (Ink::ORANGE, &[3.0, 4.0]) };
    let mut shapes = vec![Geometry::Curve(curve).dashed(ink, 1.9, dashes)];
    if has_head {
        let length = if distance(start, end) < 30.0 { 0.75 * HEAD_LENGTH } else { HEAD_LENGTH };
        let [x, y] = [0, 1].map(|axis| (control[axis] - end[axis]) * length / distance(control, end));
        let barb = |side: f32| [end[0] + x + side * y, end[1] + y - side * x];
        shapes.push(Geometry::Lines(vec![vec![end, barb(0.5), barb(-0.5)]]).filled(ink));
    }
    shapes
}
