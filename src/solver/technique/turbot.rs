//! X-chains of a fixed shape: Turbot Fish, Skyscraper, 2-String Kite and the simple Swordfish.

use super::spots::Kind;
use super::strong_links::StrongLinks;
use super::{Findings, Node, Pattern, Scope};
use crate::solver::grid::{Cell, Cells, Digit, Position};

/// The lines of the strong links, and those of the weak links.
const ORIENTATIONS: [[Kind; 2]; 2] = [[Kind::Row, Kind::Column], [Kind::Column, Kind::Row]];

pub(crate) fn turbot_fish(position: &Position, scope: Scope, findings: &mut Findings) {
    for digit in scope.digits {
        let spots = position.spots(digit);
        let links = StrongLinks::distinct(spots);
        for (index, &link) in links.iter().enumerate() {
            join(digit, spots, link, &links[index + 1..], Cell::peers, findings);
        }
    }
}

pub(crate) fn skyscraper(position: &Position, scope: Scope, findings: &mut Findings) {
    for digit in scope.digits {
        let spots = position.spots(digit);
        for [along, across] in ORIENTATIONS {
            let links = StrongLinks::of_kind(along, spots);
            for (index, &link) in links.iter().enumerate() {
                join(digit, spots, link, &links[index + 1..], |b| across.house_of(b).cells(), findings);
            }
        }
    }
}

pub(crate) fn two_string_kite(position: &Position, scope: Scope, findings: &mut Findings) {
    for digit in scope.digits {
        let spots = position.spots(digit);
        let in_columns = StrongLinks::of_kind(Kind::Column, spots);
        for &link in StrongLinks::of_kind(Kind::Row, spots).iter() {
            join(digit, spots, link, &in_columns, |b| Kind::Block.house_of(b).cells(), findings);
        }
    }
}

/// Finds the chains a=b-c=d of four different cells from `link` to one of `others`, with c in `reach(b)`.
#[inline]
fn join(
    digit: Digit,
    spots: Cells,
    link: [Cell; 2],
    others: &[[Cell; 2]],
    reach: impl Fn(Cell) -> Cells,
    findings: &mut Findings,
) {
    let taken = link[0].alone() | link[1].alone();
    let sides = both_ways(link).map(|[a, b]| (a, b, reach(b), spots & a.peers()));
    for &other in others {
        let apart = !taken.meets(other[0].alone() | other[1].alone());
        for (a, b, middles, exposed) in sides {
            for [c, d] in both_ways(other) {
                // A mask, since a branch here would go either way.
                let joined = 0u128.wrapping_sub((apart & middles.contains(c)).into());
                let victims = exposed & d.peers() & Cells(joined);
                findings.remove(digit, victims, || chain(digit, &[a, b, c, d]));
            }
        }
    }
}

pub(crate) fn simple_swordfish(position: &Position, scope: Scope, findings: &mut Findings) {
    for digit in scope.digits {
        let spots = position.spots(digit);
        for [along, across] in ORIENTATIONS {
            let links = StrongLinks::of_kind(along, spots);
            for (index, &[a, b]) in links.iter().enumerate() {
                let starting_across = |cell: Cell| {
                    let line = across.house_of(cell).cells();
                    let later = links[index + 1..].iter().flat_map(|&link| both_ways(link));
                    later.filter(move |&[near, _]| line.contains(near) & (near != cell))
                };
                for [c, d] in starting_across(b) {
                    for [e, f] in
                        starting_across(d).filter(|&[_, f]| across.house_of(f) == across.house_of(a))
                    {
                        let cleared = b.peers() & c.peers() | d.peers() & e.peers() | f.peers() & a.peers();
                        findings
                            .remove(digit, spots & cleared, || chain(digit, &[a, b, c, d, e, f]).closed());
                    }
                }
            }
        }
    }
}

#[inline]
fn both_ways([a, b]: [Cell; 2]) -> [[Cell; 2]; 2] {
    [[a, b], [b, a]]
}

fn chain(digit: Digit, cells: &[Cell]) -> Pattern {
    Pattern::chain(cells.iter().map(|&cell| Node::new(cell, digit)))
}
