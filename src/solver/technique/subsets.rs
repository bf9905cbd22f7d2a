//! Naked and hidden subsets of `SMALLEST` to `LARGEST` cells.

use super::marks::Marks;
use super::matrix::{BitMatrix, members};
use super::{Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digits, House};

pub(crate) fn naked<const SMALLEST: usize, const LARGEST: usize>(
    position: &View,
    _: Scope,
    findings: &mut Findings,
) {
    let marks = position.marks();
    for house in House::all() {
        let by_cell = candidates(marks, house);
        for n in SMALLEST..=LARGEST {
            by_cell.locked_sets(n, 1, |places, digits| {
                let cells = cells_at(house, places);
                let digits = Digits(digits);
                let pattern = || Pattern::new(cells, digits).within([house]);
                findings.remove_all(position, (digits, house.cells() - cells), pattern);
            });
        }
    }
}

pub(crate) fn hidden<const SMALLEST: usize, const LARGEST: usize>(
    position: &View,
    _: Scope,
    findings: &mut Findings,
) {
    let marks = position.marks();
    for house in House::all() {
        let by_digit = candidates(marks, house).transposed();
        for n in SMALLEST..=LARGEST {
            by_digit.locked_sets(n, 1, |digits, places| {
                let cells = cells_at(house, places);
                let digits = Digits(digits);
                let pattern = || Pattern::new(cells, digits).within([house]);
                findings.remove_all(position, (Digits::ALL - digits, cells), pattern);
            });
        }
    }
}

/// A row for each cell of the house, and a column for each digit.
#[inline]
fn candidates(marks: &Marks, house: House) -> BitMatrix {
    BitMatrix(std::array::from_fn(|place| marks[house.cell(place)].0))
}

fn cells_at(house: House, places: u16) -> Cells {
    members(places).map(|place| house.cell(place)).collect()
}
