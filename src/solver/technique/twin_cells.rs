//! W-Wing and Remote Pair: patterns on cells that have the same two candidates.

use super::{Findings, Node, Pattern, Scope, View};
use crate::solver::grid::{Cell, Cells, Digit};

/// Visits each pair of digits with the cells that have just these, if there are several.
#[inline(always)]
fn each_family(position: &View, mut visit: impl FnMut([Digit; 2], Cells)) {
    let [_, several, over_two] = position.cells_with_more_than();
    let (mut pairs, marks) = (several - over_two, position.marks());
    while let Some(cell) = pairs.first() {
        let [x, y] = marks.first(cell);
        let family = pairs & position.spots(x) & position.spots(y);
        pairs -= family | cell.alone();
        if family.has_several() {
            visit([x, y], family);
        }
    }
}

pub(crate) fn w_wing(position: &View, _: Scope, findings: &mut Findings) {
    each_family(position, |[x, y], mut family| {
        for a in family {
            family -= a.alone();
            for b in family - a.peers() {
                bridge(position, [a, b], [x, y], findings);
                bridge(position, [a, b], [y, x], findings);
            }
        }
    });
}

/// Looks for a strong link on `x` from a cell that sees `a` to one that sees `b`.
#[inline]
fn bridge(position: &View, [a, b]: [Cell; 2], [x, y]: [Digit; 2], findings: &mut Findings) {
    let (targets, spots) = (position.spots(y) & a.peers() & b.peers(), position.spots(x));
    if targets.is_empty() {
        return;
    }
    for c in spots & a.peers() {
        for rest in c.houses().map(|house| (spots & house.cells()) - c.alone()) {
            if let (false, Some(d)) = (rest.has_several(), (rest & b.peers()).first()) {
                return findings.remove(y, targets, || {
                    let nodes = [(a, y), (a, x), (c, x), (d, x), (b, x), (b, y)];
                    Pattern::chain(nodes.map(|(cell, digit)| Node::new(cell, digit)))
                });
            }
        }
    }
}

pub(crate) fn remote_pair(position: &View, _: Scope, findings: &mut Findings) {
    each_family(position, |[x, y], family| {
        if !family.without_first().without_first().has_several() {
            return;
        }
        for start in family {
            // The cells at each distance from the start, which is less than 81.
            let (mut layers, mut left) = ([Cells::NONE; 81], family - start.alone());
            layers[0] = start.alone();
            for distance in 1..layers.len() {
                layers[distance] = left & layers[distance - 1].seen_by_any();
                left -= layers[distance];
                if layers[distance].is_empty() {
                    break;
                }
                if distance >= 3 && distance % 2 == 1 {
                    for end in layers[distance].into_iter().filter(|&end| start < end) {
                        let removed = (x.alone() | y.alone(), start.peers() & end.peers());
                        findings.remove_all(position, removed, || path(&layers[..distance], end, [x, y]));
                    }
                }
            }
        }
    });
}

/// A chain from `end` back through the layers.
fn path(layers: &[Cells], end: Cell, [x, y]: [Digit; 2]) -> Pattern {
    let earlier = layers.iter().rev().scan(end, |cell, &layer| {
        *cell = (layer & cell.peers()).first()?;
        Some(*cell)
    });
    let cells = std::iter::once(end).chain(earlier).zip([[x, y], [y, x]].into_iter().cycle());
    Pattern::chain(cells.flat_map(|(cell, digits)| digits.map(|digit| Node::new(cell, digit))))
}
