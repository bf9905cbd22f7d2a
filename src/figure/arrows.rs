//! Where a link runs.

use super::marks::GROUP_RADIUS;
use super::model::Figure;
use super::shapes::{Point, RADIUS, SIDE, distance, spot};
use crate::solver::technique::{Link, Node, candidates_of};

/// How far a curve's control point may lie to either side. A straight line would strike out the same digit in the cells
/// between.
const BENDS: [f32; 8] = [20.0, -20.0, 30.0, -30.0, 14.0, -14.0, 44.0, -44.0];
const SAMPLES: usize = 24;

impl Figure {
    /// For each arrow, a curve from the rim of one end to the rim of the other that crosses few candidates.
    pub(super) fn curves(&self) -> Vec<[Point; 3]> {
        let spots = candidates_of(self.position.boards.map(|board| board & self.position.open));
        let cost = |cell, digit| if self.is_marked(cell, digit) { 8 } else { 1 };
        let mut obstacles = Vec::from_iter(spots.map(|(cell, digit)| (spot(cell, digit), cost(cell, digit))));
        let mut curves = Vec::new();
        for arrow in &self.arrows {
            let ends = nearest_ends(arrow.link);
            let crossings = |curve: &[Point; 3]| -> usize {
                let points = Vec::from_iter((1..SAMPLES).map(|it| along(curve, it as f32 / SAMPLES as f32)));
                let is_outside = points.iter().flatten().any(|at| !(-2.0..SIDE + 2.0).contains(at));
                let is_hit =
                    |at: Point| !ends.contains(&at) && points.iter().any(|&it| distance(it, at) < RADIUS);
                let hits = obstacles.iter().filter(|(at, _)| is_hit(*at)).map(|(_, cost)| cost);
                hits.sum::<usize>() + 100 * usize::from(is_outside)
            };
            let choices = BENDS.map(|bend| curve(arrow.link, ends, bend));
            let best = choices.into_iter().min_by_key(crossings).unwrap_or(choices[0]);
            obstacles.push((along(&best, 0.5), 4));
            curves.push(best);
        }
        curves
    }
}

/// A link to a group goes to its nearest candidate. Two groups may share one, which it then does not join to itself.
fn nearest_ends(Link { from, to, .. }: Link) -> [Point; 2] {
    let spots = |node: Node| node.cells.into_iter().map(move |cell| spot(cell, node.digit));
    let pairs = spots(from).flat_map(|one| spots(to).map(move |other| [one, other]));
    pairs
        .filter(|[one, other]| one != other)
        .min_by_key(|&[one, other]| distance(one, other) as u32)
        .unwrap_or_default()
}

fn curve(link: Link, [from, to]: [Point; 2], bend: f32) -> [Point; 3] {
    let aside = bend / distance(from, to).max(1.0);
    let control = [
        from[0].midpoint(to[0]) + (to[1] - from[1]) * aside,
        from[1].midpoint(to[1]) - (to[0] - from[0]) * aside,
    ];
    let rim = |node: Node, at: Point| {
        let radius = if node.cells.has_several() { GROUP_RADIUS } else { RADIUS };
        [0, 1].map(|axis| at[axis] + (control[axis] - at[axis]) * radius / distance(at, control))
    };
    [rim(link.from, from), control, rim(link.to, to)]
}

fn along([start, control, end]: &[Point; 3], share: f32) -> Point {
    let rest = 1.0 - share;
    [0, 1].map(|axis| {
        rest * rest * start[axis] + 2.0 * rest * share * control[axis] + share * share * end[axis]
    })
}

#[cfg(test)]
impl Figure {
    /// Whether each curve starts and ends on the rim of a candidate of its link.
    pub(crate) fn curves_meet_their_candidates(&self) -> bool {
        let touches = |node: Node, end: Point| {
            node.cells.into_iter().any(|cell| distance(spot(cell, node.digit), end) < GROUP_RADIUS + 0.1)
        };
        let mut all = self.arrows.iter().zip(self.curves());
        all.all(|(it, [start, _, end])| touches(it.link.from, start) && touches(it.link.to, end))
    }
}
