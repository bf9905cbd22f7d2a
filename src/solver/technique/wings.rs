//! XY-Wing and XYZ-Wing.

use super::marks::Marks;
use super::{Findings, Link, Node, Pattern, Scope};
use crate::solver::grid::{Cell, Digit, Position};

pub(crate) fn xy_wing(position: &Position, _: Scope, findings: &mut Findings) {
    let [_, several, over_two] = position.cells_with_more_than();
    let (pairs, marks) = (several - over_two, Marks::new(position));
    for pivot in pairs {
        let [x, y] = marks.first(pivot);
        let (with_x, with_y) = (position.spots(x), position.spots(y));
        let pincers = pivot.peers() & pairs & (with_x ^ with_y);
        if !(pincers.meets(with_x) & pincers.meets(with_y)) {
            continue;
        }
        for a in pincers & with_x {
            let z = (marks[a] - x.alone()).first().unwrap_or_default();
            for b in pincers & with_y & position.spots(z) {
                findings.remove(z, position.spots(z) & a.peers() & b.peers(), || {
                    let nodes = [(a, z), (a, x), (pivot, x), (pivot, y), (b, y), (b, z)];
                    Pattern::chain(nodes.map(|(cell, digit)| Node::new(cell, digit)))
                });
            }
        }
    }
}

pub(crate) fn xyz_wing(position: &Position, _: Scope, findings: &mut Findings) {
    let [_, several, over_two, over_three] = position.cells_with_more_than();
    let (pairs, marks) = (several - over_two, Marks::new(position));
    for pivot in over_two - over_three {
        let [p, q, r] = marks.first(pivot).map(|digit| position.spots(digit));
        let mut pincers = pivot.peers() & pairs & (p & q | p & r | q & r);
        while pincers.has_several() {
            let a = pincers.first().unwrap_or_default();
            pincers = pincers.without_first();
            for b in pincers.into_iter().filter(|&b| marks[a] != marks[b]) {
                let z = (marks[a] & marks[b]).first().unwrap_or_default();
                let seeing_all = pivot.peers() & a.peers() & b.peers();
                findings.remove(z, position.spots(z) & seeing_all, || xyz_pattern(&marks, pivot, [a, b], z));
            }
        }
    }
}

/// The pivot has a weak link to each pincer, on the pincer's other digit.
fn xyz_pattern(marks: &Marks, pivot: Cell, [a, b]: [Cell; 2], z: Digit) -> Pattern {
    let link = |pincer: Cell| {
        let digit = (marks[pincer] - z.alone()).first().unwrap_or_default();
        Link { from: Node::new(pivot, digit), to: Node::new(pincer, digit), strong: false }
    };
    Pattern {
        links: vec![link(a), link(b)],
        ..Pattern::new([pivot, a, b].into_iter().collect(), marks[pivot])
    }
}
