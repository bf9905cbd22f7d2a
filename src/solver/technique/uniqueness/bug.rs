//! The bivalue universal grave: two candidates in each cell, and two spots or none for each digit in each house.
//!
//! Any solution of a grave has a twin, which takes the other candidate of each cell. The twin uses only
//! candidates that are still there, so the start allows it, whatever its pencil marks.

use crate::solver::grid::{Cells, Digit};
use crate::solver::technique::spots::HouseKind;
use crate::solver::technique::{Findings, Pattern, Scope, View};

pub(crate) fn plus_one(view: &View, _: Scope, findings: &mut Findings) {
    if view.unique_start().is_none() {
        return;
    }
    // Cells with one candidate are the same in both twins, so they count as filled.
    let [_, several, three, more] = view.cells_with_more_than();
    let Some(cell) = three.first().filter(|_| !three.has_several() && more.is_empty()) else { return };
    let digits = view.digits(cell);
    for extra in digits {
        let is_paired = |digit: Digit| {
            let spots = (view.spots(digit) & several) - if digit == extra { three } else { Cells::NONE };
            HouseKind::ALL.into_iter().all(|kind| kind.paired(spots) == spots)
        };
        if Digit::all().all(is_paired) {
            let pattern = || Pattern::default().with("only extra candidate", three, extra.alone());
            findings.remove_all(view, (digits - extra.alone(), three), pattern);
        }
    }
}
