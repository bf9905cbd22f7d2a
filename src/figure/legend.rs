//! A sign and some words for each kind of mark that a figure has.

use super::marks;
use super::model::{Figure, Look, Role};
use super::shapes::{Geometry, Ink, Point, SIGN, Shape, label};
use crate::language::{Language, say};
use crate::solver::grid::Cells;
use crate::solver::technique::candidates_of;

const MIDDLE: Point = [SIGN[0] / 2.0, SIGN[1] / 2.0];

impl Figure {
    /// Each sign lies between the origin and [`SIGN`].
    pub(crate) fn legend(&self, language: &Language) -> Vec<(Vec<Shape>, String)> {
        let area = || Geometry::Rectangle {
            corner: [2.0, 1.2],
            size: [SIGN[0] - 4.0, SIGN[1] - 2.4],
            rounding: 3.0,
        };
        let first_digit = |boards: [Cells; 9]| candidates_of(boards).next().map(|(_, digit)| digit);
        let mut entries = Vec::new();
        for set in &self.sets {
            let mut sign =
                Vec::from_iter((set.look == Look::Outlined).then(|| marks::outline(area(), set.tint)));
            sign.extend(
                first_digit(set.candidates)
                    .into_iter()
                    .flat_map(|it| marks::member(MIDDLE, it, set.look, set.tint)),
            );
            let Role(id, name) = &set.role;
            entries.push((sign, say!(language, id, name)));
        }
        let mut add = |is_there: bool, id: &str, sign: Vec<Shape>| {
            entries.extend(is_there.then(|| (sign, say!(language, id))));
        };
        add(!self.starts.is_empty(), "legend-start", vec![marks::start(MIDDLE)]);
        add(!self.turns.is_empty(), "legend-turn", marks::turn(MIDDLE, 1, 0).into());
        add(!self.dead_end.is_empty(), "legend-dead-end", vec![marks::dead_end(area())]);
        let [x, y] = MIDDLE;
        add(!self.groups().is_empty(), "legend-group", marks::group(vec![[x - 4.5, y], [x + 4.5, y]]).into());
        for (id, is_strong) in [("legend-strong", true), ("legend-weak", false)] {
            if let Some(arrow) = self.arrows.iter().find(|it| it.link.strong == is_strong) {
                add(true, id, marks::link([[2.0, y], MIDDLE, [SIGN[0] - 2.0, y]], is_strong, arrow.has_head));
            }
        }
        add(!self.houses.is_empty(), "legend-house", vec![marks::house(area())]);
        add(!self.covers.is_empty(), "legend-cover", marks::cover(area()).into());
        if let Some(digit) = first_digit(self.removals) {
            add(true, "legend-removed", marks::removed(MIDDLE, digit).into());
        }
        if let Some(digit) = first_digit(self.spared) {
            add(true, "legend-spared", marks::spared(MIDDLE, digit).into());
        }
        if let Some(digit) = first_digit(self.placements) {
            add(
                true,
                "legend-placed",
                vec![marks::placed(area()), label(digit, MIDDLE, 14.0, true, Ink::GREEN)],
            );
        }
        entries
    }
}
