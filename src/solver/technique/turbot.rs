//! X-chains of a fixed shape: Turbot Fish, Skyscraper, 2-String Kite and the simple Swordfish.

use super::spots::HouseKind;
use super::{Findings, Node, Pattern, Scope, View};
use crate::solver::grid::{Cell, Cells, Digit};

pub(crate) fn turbot_fish(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        let links = [
            (HouseKind::Row, HouseKind::Row.paired(spots)),
            (HouseKind::Column, HouseKind::Column.paired(spots)),
            (HouseKind::Block, HouseKind::Block.paired(spots)),
        ];
        for (index, &first) in links.iter().enumerate() {
            for &second in &links[index..] {
                join(digit, spots, [first, second], first.1, Cell::peers, findings);
            }
        }
    }
}

pub(crate) fn skyscraper(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        let mut find = |along: HouseKind, across: HouseKind, ends: Cells, middles: Cells| {
            join(digit, spots, [(along, ends); 2], middles, |b| across.house_of(b).cells(), findings);
        };
        let in_rows = HouseKind::Row.paired(spots);
        let in_columns = HouseKind::Column.paired(spots);
        find(HouseKind::Row, HouseKind::Column, in_rows, in_rows - HouseKind::Column.lone(in_rows));
        find(HouseKind::Column, HouseKind::Row, in_columns, in_columns - HouseKind::Row.lone(in_columns));
    }
}

pub(crate) fn two_string_kite(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        let in_rows = HouseKind::Row.paired(spots);
        let in_columns = HouseKind::Column.paired(spots);
        let links = [(HouseKind::Row, in_rows), (HouseKind::Column, in_columns)];
        join(digit, spots, links, in_rows, |b| HouseKind::Block.house_of(b).cells(), findings);
    }
}

/// Finds the chains a=b-c=d of four different cells with b in `middles` and c in `reach(b)`. Each strong link
/// is given by its kind of house and all the ends of that kind.
#[inline(always)]
fn join(
    digit: Digit,
    spots: Cells,
    [(first, first_ends), (second, second_ends)]: [(HouseKind, Cells); 2],
    middles: Cells,
    reach: impl Fn(Cell) -> Cells,
    findings: &mut Findings,
) {
    let mut others = second_ends;
    for b in middles {
        let link = first_ends & first.house_of(b).cells();
        // Between links of one kind, each chain would come from both sides.
        if first == second {
            others -= b.alone();
        }
        for c in (others & reach(b)) - link {
            let (a, d) = (first.partner(spots, b), second.partner(spots, c));
            if !link.contains(d) {
                findings.remove(digit, spots & a.peers() & d.peers(), || {
                    chain(digit, [a, b, c, d].min([d, c, b, a]))
                });
            }
        }
    }
}

pub(crate) fn simple_swordfish(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        cycles_of_six(digit, spots, HouseKind::Row, HouseKind::Column, findings);
        cycles_of_six(digit, spots, HouseKind::Column, HouseKind::Row, findings);
    }
}

/// With strong links in lines of the kind `along`, and weak links `across`.
#[inline(always)]
fn cycles_of_six(digit: Digit, spots: Cells, along: HouseKind, across: HouseKind, findings: &mut Findings) {
    // A cell of the cycle has another in both of its lines. Twice over, this leaves nothing of most boards.
    let mut ends = along.paired(spots);
    ends -= across.lone(ends);
    ends -= along.lone(ends);
    ends -= across.lone(ends);
    ends -= along.lone(ends);
    while let Some(a) = ends.first() {
        let b = along.partner(spots, a);
        ends -= a.alone() | b.alone();
        for c in ends & across.house_of(b).cells() {
            let d = along.partner(spots, c);
            for e in (ends & across.house_of(d).cells()) - d.alone() {
                let f = along.partner(spots, e);
                if across.house_of(f) == across.house_of(a) {
                    let cleared = b.peers() & c.peers() | d.peers() & e.peers() | f.peers() & a.peers();
                    findings.remove(digit, spots & cleared, || chain(digit, [a, b, c, d, e, f]).closed());
                }
            }
        }
    }
}

fn chain<const N: usize>(digit: Digit, cells: [Cell; N]) -> Pattern {
    Pattern::chain(cells.map(|cell| Node::new(cell, digit)))
}
