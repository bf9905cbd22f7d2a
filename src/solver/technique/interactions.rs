//! Pointing and claiming.
//!
//! A segment is the three cells that a line shares with a box. Of the segments that have spots, one that is
//! alone in its box but not in its line points, and one that is alone in its line but not in its box claims.

use super::spots::{BAND_TOPS, HouseKind, LEFT_COLUMN, STACK_LEFTS, TOP_ROW, add_triples};
use super::{Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit};

pub(crate) fn pointing(position: &View, _: Scope, findings: &mut Findings) {
    for digit in Digit::all() {
        let spots = position.spots(digit);
        for Segments { line, sharing_line, sharing_block } in Segments::of(spots) {
            clear(digit, spots, sharing_line - sharing_block, [HouseKind::Block, line], findings);
        }
    }
}

pub(crate) fn claiming(position: &View, _: Scope, findings: &mut Findings) {
    for digit in Digit::all() {
        let spots = position.spots(digit);
        for Segments { line, sharing_line, sharing_block } in Segments::of(spots) {
            clear(digit, spots, sharing_block - sharing_line, [line, HouseKind::Block], findings);
        }
    }
}

#[inline]
fn clear(digit: Digit, spots: Cells, segments: Cells, kinds: [HouseKind; 2], findings: &mut Findings) {
    for segment in segments {
        let [base, cover] = kinds.map(|kind| kind.house_of(segment));
        findings.remove(digit, spots & (cover.cells() - base.cells()), || {
            Pattern::new(spots & base.cells(), digit.alone()).within([base]).covering([cover])
        });
    }
}

/// The segments with spots, each as its first cell, that share a house with another such segment.
struct Segments {
    line: HouseKind,
    sharing_line: Cells,
    sharing_block: Cells,
}

impl Segments {
    #[inline(always)]
    fn of(spots: Cells) -> [Self; 2] {
        let filled = |step, firsts| add_triples([spots.0, 0], step)[0] & firsts;
        let sharing = |segments: u128, step: u32, firsts: u128| {
            let several = add_triples([segments, 0], step)[1] & firsts;
            Cells(segments & (several | several << step | several << (2 * step)))
        };
        let across = filled(1, STACK_LEFTS);
        let down = filled(9, BAND_TOPS);
        [
            Self {
                line: HouseKind::Row,
                sharing_line: sharing(across, 3, LEFT_COLUMN),
                sharing_block: sharing(across, 9, BAND_TOPS),
            },
            Self {
                line: HouseKind::Column,
                sharing_line: sharing(down, 27, TOP_ROW),
                sharing_block: sharing(down, 1, STACK_LEFTS),
            },
        ]
    }
}
