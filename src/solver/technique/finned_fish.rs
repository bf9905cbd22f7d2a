//! Finned and sashimi fish of `N` lines. The names here take the base lines to be rows.

mod sieve;

use super::matrix::{BitMatrix, members, size};
use super::{Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit, House};

/// The lines of each band, or of each stack.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];

pub(crate) fn finned<const N: usize>(position: &View, _: Scope, findings: &mut Findings) {
    each_base::<N>(position, |base| {
        let mut is_finned = false;
        base.each_fish(|fish| is_finned |= !fish.is_sashimi);
        // Its Siamese twins count with it, even those that are sashimi.
        if is_finned {
            base.each_fish(|fish| base.report(fish, findings));
        }
    });
}

pub(crate) fn sashimi<const N: usize>(position: &View, _: Scope, findings: &mut Findings) {
    each_base::<N>(position, |base| {
        base.each_fish(|fish| {
            if fish.is_sashimi {
                base.report(fish, findings);
            }
        });
    });
}

/// Some rows of one digit.
struct Base<'a> {
    digit: Digit,
    spots: Cells,
    lines: &'a BitMatrix,
    is_transposed: bool,
    rows: u16,
}

/// What completes a [`Base`] to a fish that removes something.
#[derive(Clone, Copy)]
struct Fish {
    covers: u16,
    /// The rows and the columns of the fins' box.
    fin_box: [u16; 2],
    is_sashimi: bool,
}

#[inline(always)]
fn each_base<const N: usize>(position: &View, mut visit: impl FnMut(&Base)) {
    for digit in position.stray_digits() {
        let spots = position.spots(digit);
        let by_row = BitMatrix(std::array::from_fn(|row| (spots.0 >> (9 * row)) as u16 & 0x1ff));
        // The removal needs a row of its own, and the fins a column.
        if by_row.0.iter().filter(|&&row| row != 0).count() <= N {
            continue;
        }
        let by_column = by_row.transposed();
        for (lines, across, is_transposed) in [(&by_row, &by_column, false), (&by_column, &by_row, true)] {
            sieve::each_likely_base::<N>(lines, across, |rows| {
                visit(&Base { digit, spots, lines, is_transposed, rows });
            });
        }
    }
}

impl Base<'_> {
    #[inline(always)]
    fn each_fish(&self, mut visit: impl FnMut(Fish)) {
        let mut used = [0; 3];
        let mut others = [0; 3];
        let n = size(self.rows);
        for (row, &columns) in self.lines.0.iter().enumerate() {
            let if_base = (self.rows >> row & 1).wrapping_neg();
            used[row / 3] |= columns & if_base;
            others[row / 3] |= columns & !if_base;
        }
        for band in 0..3 {
            let elsewhere = used[(band + 1) % 3] | used[(band + 2) % 3];
            if size(elsewhere) > n {
                continue;
            }
            for stack in THIRDS {
                let needed = elsewhere | used[band] & !stack;
                let optional = used[band] & !needed;
                if (size(needed) > n) | (optional == 0) | ((needed | optional) & stack & others[band] == 0) {
                    continue;
                }
                // The proper subsets of `optional`: the rest holds the fins.
                let mut chosen = optional;
                while chosen != 0 {
                    chosen = (chosen - 1) & optional;
                    let covers = needed | chosen;
                    if size(covers) == n && covers & stack & others[band] != 0 {
                        let fewest = members(self.rows).map(|row| size(self.lines.0[row] & covers)).min();
                        if let Some(fewest @ 1..) = fewest {
                            visit(Fish { covers, fin_box: [THIRDS[band], stack], is_sashimi: fewest == 1 });
                        }
                    }
                }
            }
        }
    }

    #[cold]
    fn report(&self, Fish { covers, fin_box: [band, stack], .. }: Fish, findings: &mut Findings) {
        let [row, column]: [fn(usize) -> House; 2] =
            if self.is_transposed { [House::column, House::row] } else { [House::row, House::column] };
        let spots_in = |rows: u16, columns: u16| {
            let cells = |lines, house: fn(usize) -> House| {
                members(lines).fold(Cells::NONE, |cells, line| cells | house(line).cells())
            };
            self.spots & cells(rows, row) & cells(columns, column)
        };
        findings.remove_if_new(self.digit, spots_in(band & !self.rows, stack & covers), || {
            Pattern::default()
                .with("body", spots_in(self.rows, covers), self.digit.alone())
                .with("fins", spots_in(self.rows, stack & !covers), self.digit.alone())
                .within(members(self.rows).map(row))
                .covering(members(covers).map(column))
        });
    }
}
