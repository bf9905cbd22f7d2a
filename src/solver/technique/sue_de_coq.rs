//! Sue de Coq: cells where a line meets a box, whose surplus digits are used up by cells of the line and of the box.

mod screen;

use super::als::explain_smallest;
use super::marks::Marks;
use super::{Deduction, Findings, Pattern, Scope, View};
use crate::solver::grid::{Cells, Digit, Digits, House};
use crate::solver::simd::native::natively;
use screen::{ANY_CORE, TRIADS, cores_of, possible_cores};

/// Some cells, and all their candidates.
#[derive(Clone, Copy, Default)]
struct MarkedCells {
    cells: Cells,
    size: usize,
    digits: Digits,
}

impl MarkedCells {
    /// How many of the core's digits a wing must hold: it has so many more cells than other digits.
    #[inline]
    fn uses_up(self, core: Self) -> usize {
        self.size.saturating_sub((self.digits - core.digits).len())
    }

    /// Visits each larger piece with cells from `pool` that lacks one of the digits `spared`, if there are any.
    fn grow(self, marks: &Marks, mut pool: Cells, spared: Option<Digits>, visit: &mut impl FnMut(Self)) {
        while let Some(cell) = pool.first() {
            pool = pool.without_first();
            let digits = self.digits | marks[cell];
            if spared.is_none_or(|spared| !(spared - digits).is_empty()) {
                let larger = Self { cells: self.cells | cell.alone(), size: self.size + 1, digits };
                visit(larger);
                if !pool.is_empty() {
                    larger.grow(marks, pool, spared, visit);
                }
            }
        }
    }
}

pub(crate) fn find(position: &View, _: Scope, findings: &mut Findings) {
    natively!(|| find_in_every_triad(position, findings));
}

#[inline(always)]
fn find_in_every_triad(position: &View, findings: &mut Findings) {
    let [_, undecided] = position.cells_with_more_than();
    let undecided = undecided & position.open;
    let mut instances = Vec::new();
    let cores = match position.solution() {
        Some(solution) => possible_cores(position, solution),
        None => [ANY_CORE; 54],
    };
    for (triad, bits) in TRIADS.iter().zip(cores).filter(|&(_, bits)| bits != 0) {
        let houses = triad.houses;
        for core in cores_of(triad, bits).filter(|&core| (core - undecided).is_empty()) {
            each_instance(position, core, houses.map(|house| house.cells() & undecided), |pieces| {
                let removals = removals(position, houses, pieces);
                Digit::all()
                    .zip(removals)
                    .for_each(|(digit, cells)| findings.remove_unexplained(digit, cells));
                if findings.is_explaining() && removals != [Cells::NONE; 9] {
                    let pattern = pattern(houses, pieces);
                    instances.push(Deduction { pattern, removals, placements: [Cells::NONE; 9] });
                }
            });
        }
    }
    explain_smallest(instances, findings);
}

/// Visits the core, the wing in the line and the wing in the box.
#[inline]
fn each_instance(
    position: &View,
    core: Cells,
    [line, block]: [Cells; 2],
    mut visit: impl FnMut([MarkedCells; 3]),
) {
    let marks = position.marks();
    let none = MarkedCells::default();
    let digits = core.into_iter().fold(Digits::NONE, |digits, cell| digits | marks[cell]);
    let core = MarkedCells { cells: core, size: core.len(), digits };
    let surplus = core.digits.len().saturating_sub(core.size);
    if surplus < 2 {
        return;
    }
    // Each wing lacks a digit of the core, which the other has.
    let full = core.digits.into_iter().fold(Cells::ALL, |full, digit| full & position.spots(digit));
    let line = line - full;
    let block = block - full;
    if (block - core.cells).is_empty() {
        return;
    }
    none.grow(marks, line - core.cells, Some(core.digits), &mut |in_line| {
        let used = in_line.uses_up(core);
        if used == 0 || used >= surplus || (in_line.digits & core.digits).is_empty() {
            return;
        }
        let taken = (in_line.digits & core.digits).into_iter().map(|digit| position.spots(digit));
        let pool = taken.fold(block - core.cells - in_line.cells, |pool, spots| pool - spots);
        none.grow(marks, pool, None, &mut |in_block| {
            if used + in_block.uses_up(core) == surplus && !(in_block.digits & core.digits).is_empty() {
                visit([core, in_line, in_block]);
            }
        });
    });
}

#[inline(always)]
fn removals(
    position: &View,
    [line, block]: [House; 2],
    [core, in_line, in_block]: [MarkedCells; 3],
) -> [Cells; 9] {
    let mut removals = [Cells::NONE; 9];
    for (house, wing, other) in [(line, in_line, in_block), (block, in_block, in_line)] {
        let locked = wing.digits | (core.digits - other.digits);
        let rest = (house.cells() & position.open) - core.cells - wing.cells;
        for (digit, removals) in Digit::all().zip(&mut removals) {
            let if_locked = Cells(u128::from(locked.contains(digit)).wrapping_neg());
            *removals |= position.boards[digit.index()] & rest & if_locked;
        }
    }
    removals
}

fn pattern(houses: [House; 2], pieces: [MarkedCells; 3]) -> Pattern {
    let parts = ["core", "line wing", "box wing"].into_iter().zip(pieces);
    parts.fold(Pattern::default().within(houses), |pattern, (role, it)| {
        pattern.with(role, it.cells, it.digits)
    })
}
