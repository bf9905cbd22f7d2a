//! X-Wing, Swordfish, Jellyfish and Squirmbag: fish of `N` lines.

use super::matrix::{BitMatrix, members};
use super::{Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit, House};

pub(crate) fn of_size<const N: usize>(position: &View, _: Scope, findings: &mut Findings) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        let by_row = BitMatrix(std::array::from_fn(|row| (spots.0 >> (9 * row)) as u16 & 0x1ff));
        along::<N>(by_row, [House::row, House::column], digit, spots, findings);
        along::<N>(by_row.transposed(), [House::column, House::row], digit, spots, findings);
    }
}

#[inline]
fn along<const N: usize>(
    lines: BitMatrix,
    [base, cover]: [fn(usize) -> House; 2],
    digit: Digit,
    spots: Cells,
    findings: &mut Findings,
) {
    lines.locked_sets(N, 2, |bases, covers| {
        let mut once = 0;
        let mut twice = 0;
        for line in members(bases) {
            twice |= once & lines.0[line];
            once |= lines.0[line];
        }
        if twice == covers {
            let bases = || members(bases).map(base);
            let covers = || members(covers).map(cover);
            let body = spots & cells_of(bases());
            findings.remove(digit, (spots & cells_of(covers())) - body, || {
                Pattern::new(body, digit.alone()).within(bases()).covering(covers())
            });
        }
    });
}

fn cells_of(houses: impl Iterator<Item = House>) -> Cells {
    houses.fold(Cells::NONE, |cells, house| cells | house.cells())
}
