//! XY-Wing and XYZ-Wing.

use super::marks::Marks;
use super::{Findings, Link, Node, Pattern, Scope, View};
use crate::solver::grid::{Cell, Digit};

pub(crate) fn xy_wing(position: &View, _: Scope, findings: &mut Findings) {
    let [_, several, over_two] = position.cells_with_more_than();
    let pairs = several - over_two;
    let marks = position.marks();
    for pivot in pairs {
        let [x, y] = marks.first(pivot);
        let near = pivot.peers() & pairs;
        for a in (near & position.spots(x)) - position.spots(y) {
            let z = (marks[a] - x.alone()).first().unwrap_or_default();
            for b in near & position.spots(y) & position.spots(z) {
                findings.remove(z, position.spots(z) & a.peers() & b.peers(), || {
                    let nodes = [(a, z), (a, x), (pivot, x), (pivot, y), (b, y), (b, z)];
                    Pattern::chain(nodes.map(|(cell, digit)| Node::new(cell, digit)))
                });
            }
        }
    }
}

pub(crate) fn xyz_wing(position: &View, _: Scope, findings: &mut Findings) {
    let [_, several, over_two, over_three] = position.cells_with_more_than();
    let pairs = several - over_two;
    let marks = position.marks();
    for pivot in over_two - over_three {
        let [p, q, r] = marks.first(pivot);
        for [x, y, z] in [[q, r, p], [p, r, q], [p, q, r]] {
            let with_z = pivot.peers() & pairs & position.spots(z);
            for a in with_z & position.spots(x) {
                for b in with_z & position.spots(y) {
                    let seeing_all = pivot.peers() & a.peers() & b.peers();
                    findings
                        .remove(z, position.spots(z) & seeing_all, || xyz_pattern(marks, pivot, [a, b], z));
                }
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
