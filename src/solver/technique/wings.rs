//! XY-Wing and XYZ-Wing.

use super::marks::Marks;
use super::worklist::work_off;
use super::{Findings, Link, Node, Pattern, Scope};
use crate::solver::grid::{Cell, Digit, Position};

pub(crate) fn xy_wing(position: &Position, _: Scope, findings: &mut Findings) {
    let [_, several, over_two] = position.cells_with_more_than();
    let (pairs, marks) = (several - over_two, Marks::new(position));
    let pivots = pairs.into_iter().map(|pivot| {
        let [with_x, with_y] = marks.first(pivot).map(|digit| position.spots(digit));
        let pincers = pivot.peers() & pairs & (with_x ^ with_y);
        ((pivot, pincers & with_x), pincers.meets(with_x) & pincers.meets(with_y))
    });
    work_off::<_, 81>(pivots, |(pivot, with_x)| {
        let (pivot, a, [x, y]) = (*pivot, with_x.first().unwrap_or_default(), marks.first(*pivot));
        let z = (marks[a] - x.alone()).first().unwrap_or_default();
        let exposed = position.spots(z) & a.peers();
        for b in pivot.peers() & pairs & position.spots(y) & position.spots(z) {
            findings.remove(z, exposed & b.peers(), || {
                let nodes = [(a, z), (a, x), (pivot, x), (pivot, y), (b, y), (b, z)];
                Pattern::chain(nodes.map(|(cell, digit)| Node::new(cell, digit)))
            });
        }
        *with_x = with_x.without_first();
        !with_x.is_empty()
    });
}

pub(crate) fn xyz_wing(position: &Position, _: Scope, findings: &mut Findings) {
    let [_, several, over_two, over_three] = position.cells_with_more_than();
    let (pairs, marks) = (several - over_two, Marks::new(position));
    for pivot in over_two - over_three {
        let [p, q, r] = marks.first(pivot).map(|digit| position.spots(digit));
        let near = pivot.peers() & pairs;
        // Pincers by the digit of the pivot that they lack.
        let kinds = [near & q & r, near & p & r, near & p & q];
        if kinds.iter().map(|kind| u8::from(!kind.is_empty())).sum::<u8>() < 2 {
            continue;
        }
        for (z, [with_x, with_y]) in marks[pivot].into_iter().zip([[1, 2], [0, 2], [0, 1]]) {
            for (a, b) in
                kinds[with_x].into_iter().flat_map(|a| kinds[with_y].into_iter().map(move |b| (a, b)))
            {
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
