//! W-Wing and Remote Pair: patterns on cells that have the same two candidates.

use super::spots::HouseKind;
use super::{Findings, Node, Pattern, Scope, View};
use crate::solver::grid::{Cell, Cells, Digit};
use crate::solver::simd::native::natively;

/// Visits each pair of digits with the cells that have just these, if there are at least `fewest`.
#[inline(always)]
fn each_family(position: &View, fewest: usize, mut visit: impl FnMut([Digit; 2], Cells)) {
    let [_, several, over_two] = position.cells_with_more_than();
    let pairs = several - over_two;
    let mut families = [[Digit::default(); 2]; 37];
    let mut len = 0;
    let with_digit: [Cells; 9] = std::array::from_fn(|digit| pairs & position.boards[digit]);
    // Listed first and without a branch, since which pairs have a family cannot be predicted.
    for y in 1..9 {
        for x in 0..y {
            families[len] = [Digit::new(x), Digit::new(y)];
            len += usize::from((with_digit[x] & with_digit[y]).len() >= fewest);
        }
    }
    for &[x, y] in &families[..len] {
        visit([x, y], with_digit[x.index()] & with_digit[y.index()]);
    }
}

pub(crate) fn w_wing(position: &View, _: Scope, findings: &mut Findings) {
    natively!(|| each_family(
        position,
        2,
        #[inline(always)]
        |[x, y], mut family| {
            for a in family {
                family = family.without_first();
                for b in family - a.peers() {
                    // Both spots of the strong link see one of the two cells.
                    let may_bridge = |x: Digit, y: Digit| {
                        let unseen = position.boards[x.index()] - a.peers() - b.peers();
                        position.spots(y).meets(a.peers() & b.peers()) & HouseKind::any_lacks(unseen)
                    };
                    if may_bridge(x, y) | may_bridge(y, x) {
                        bridge(position, [a, b], [x, y], findings);
                        bridge(position, [a, b], [y, x], findings);
                    }
                }
            }
        }
    ));
}

/// Looks for a strong link on `x` from a cell that sees `a` to one that sees `b`.
fn bridge(position: &View, [a, b]: [Cell; 2], [x, y]: [Digit; 2], findings: &mut Findings) {
    let targets = position.spots(y) & a.peers() & b.peers();
    let spots = position.spots(x);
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
    natively!(|| each_family(position, 4, |digits, family| remote_pairs_of(
        position, digits, family, findings
    )));
}

fn remote_pairs_of(position: &View, [x, y]: [Digit; 2], family: Cells, findings: &mut Findings) {
    for start in family {
        // The cells at each distance from the start, which is less than 81.
        let mut layers = [Cells::NONE; 81];
        let mut left = family - start.alone();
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
