//! Empty Rectangle: a strong link in a line, and a box whose spots lie on a cross.

use super::spots::HouseKind;
use super::{Findings, Node, Pattern, Scope, View};
use crate::solver::grid::{Cell, Cells, Digit};

pub(crate) fn find(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        with_links(digit, spots, HouseKind::Column, HouseKind::Row, findings);
        with_links(digit, spots, HouseKind::Row, HouseKind::Column, findings);
    }
}

/// With the strong link in a line of the kind `along`.
#[inline(always)]
fn with_links(digit: Digit, spots: Cells, along: HouseKind, across: HouseKind, findings: &mut Findings) {
    let block = |cell| HouseKind::Block.house_of(cell).cells();
    for far in along.paired(spots) {
        let near = along.partner(spots, far);
        if near.block() == far.block() {
            continue;
        }
        let near_line = across.house_of(near).cells();
        for target in (spots & across.house_of(far).cells()) - block(far) {
            let centre = match along {
                HouseKind::Column => Cell::at(near.row(), target.column()),
                _ => Cell::at(target.row(), near.column()),
            };
            let cross = spots & block(centre);
            let target_line = along.house_of(target).cells();
            let arm = cross & near_line;
            let other_arm = cross - near_line;
            if (other_arm - target_line).is_empty()
                && !other_arm.is_empty()
                && !(arm - target_line).is_empty()
            {
                findings.remove(digit, target.alone(), || {
                    Pattern::chain(
                        [far.alone(), near.alone(), arm, other_arm].map(|cells| Node { cells, digit }),
                    )
                });
            }
        }
    }
}
