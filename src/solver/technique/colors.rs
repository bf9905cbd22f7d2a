//! Simple Colors and Multi-Colors.

use super::spots::HouseKind;
use super::{Findings, Link, Node, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit};

/// Every other spot of a cluster. All of them hold the digit, or none does.
#[derive(Clone, Copy, Default)]
struct Color {
    cells: Cells,
    /// The cells that see one of them.
    sight: Cells,
}

/// The spots that strong links connect.
type Cluster = [Color; 2];

#[inline(always)]
fn clusters(spots: Cells) -> impl Iterator<Item = Cluster> {
    let ends =
        [HouseKind::Row.paired(spots), HouseKind::Column.paired(spots), HouseKind::Block.paired(spots)];
    let mut left = ends[0] | ends[1] | ends[2];
    std::iter::from_fn(move || {
        let mut cluster = Cluster::default();
        let mut side = 0;
        let mut front = left.first()?.alone();
        while !front.is_empty() {
            left -= front;
            cluster[side].cells |= front;
            let mut linked = Cells::NONE;
            front.for_each(|cell| {
                cluster[side].sight |= cell.peers();
                for (house, ends) in cell.houses().into_iter().zip(ends) {
                    // A house with one end of its kind has no spots but the two ends.
                    linked |= house.cells() & ends;
                }
            });
            (side, front) = (1 - side, linked & left);
        }
        Some(cluster)
    })
}

pub(crate) fn simple(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        for [a, b] in clusters(spots) {
            let trapped = (spots & a.sight & b.sight) - a.cells - b.cells;
            findings.remove(digit, trapped, || painted(digit, &[a, b], &[]));
            for [a, b] in [[a, b], [b, a]] {
                if a.cells.meets(a.sight) {
                    findings.remove(digit, a.cells, || painted(digit, &[a, b], &[[a, a]]));
                }
            }
        }
    }
}

pub(crate) fn multi(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        // A cluster has two cells or more.
        let mut earlier = [Cluster::default(); 40];
        let spots = position.spots(digit);
        for (count, cluster @ [c, d]) in clusters(spots).enumerate() {
            for &[a, b] in &earlier[..count] {
                if (a.sight | b.sight).meets(c.cells | d.cells) {
                    join(digit, spots, [a, b, c, d], findings);
                }
            }
            earlier[count] = cluster;
        }
    }
}

#[inline]
fn join(digit: Digit, spots: Cells, [a, b, c, d]: [Color; 4], findings: &mut Findings) {
    let outside = spots - (a.cells | b.cells | c.cells | d.cells);
    // Each pair of colours from the two clusters, and each colour in front once.
    for colors @ [a, b, c, d] in [[a, b, c, d], [c, d, b, a], [b, a, d, c], [d, c, a, b]] {
        if a.sight.meets(c.cells) {
            findings.remove_if_new(digit, outside & b.sight & d.sight, || painted(digit, &colors, &[[a, c]]));
            if a.sight.meets(d.cells) {
                findings.remove(digit, a.cells, || painted(digit, &colors, &[[a, c], [a, d]]));
            }
        }
    }
}

/// The colours, and a weak link for each pair of them that clashes.
fn painted(digit: Digit, colors: &[Color], clashes: &[[Color; 2]]) -> Pattern {
    let link = |[a, b]: &[Color; 2]| {
        let from = (a.cells & b.sight).first()?;
        let to = (b.cells & from.peers()).first()?;
        Some(Link { from: Node::new(from, digit), to: Node::new(to, digit), strong: false })
    };
    let links = Pattern { links: clashes.iter().filter_map(link).collect(), ..Pattern::default() };
    let roles = ["colour A", "colour a", "colour B", "colour b"].into_iter().zip(colors);
    roles.fold(links, |pattern, (role, color)| pattern.with(role, color.cells, digit.alone()))
}
