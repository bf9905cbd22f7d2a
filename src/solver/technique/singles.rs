//! Naked and hidden singles.

use super::spots::HouseKind;
use super::{Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit, House};

pub(crate) fn naked(position: &View, _: Scope, findings: &mut Findings) {
    let [_, several] = position.cells_with_more_than();
    for digit in Digit::all() {
        findings.place_each(digit, position.spots(digit) - several, |cell| Pattern::new(cell, digit.alone()));
    }
}

pub(crate) fn hidden(position: &View, _: Scope, findings: &mut Findings) {
    for digit in Digit::all() {
        let spots = position.spots(digit);
        let lone = HouseKind::ALL.iter().fold(Cells::NONE, |lone, kind| lone | kind.lone(spots));
        findings.place_each(digit, lone, |cell| {
            Pattern::new(cell, digit.alone())
                .within(House::all().filter(|house| house.cells() & spots == cell))
        });
    }
}
