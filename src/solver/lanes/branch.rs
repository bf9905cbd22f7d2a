//! Chooses the candidate on which a search branches.

use super::houses::{add, at_least, count_nine};
use super::packed::TAG;
use super::{CandidateBit, InPlanes, Tag, boards};
use crate::solver::grid::{Cell, Digit, HOUSE_CELLS};
use crate::solver::simd::{Vector, vectorized};

/// The bits of a cell's merit: five for the bivalue cells in its houses, then whether it has at most three candidates,
/// at most two, and whether it is open.
const MERIT_BITS: usize = 8;

/// The tag of a node of a search tree: seven bits for the cell to branch on, then four for the digit. It means
/// something only after [`InPlanes::choose_branches`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guess(usize);

impl Guess {
    #[inline(always)]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.0 & 127)
    }

    #[inline(always)]
    pub(crate) fn candidate(self) -> CandidateBit {
        CandidateBit::new(self.cell(), Digit::new(self.0 >> 7 & 15))
    }
}

impl Tag for Guess {
    #[inline(always)]
    fn from_bits(bits: usize) -> Self {
        Self(bits)
    }

    #[inline(always)]
    fn bits(self) -> usize {
        self.0
    }
}

impl<V: Vector> InPlanes<'_, V, Guess> {
    /// Chooses an open cell in each lane, and makes it the guess. The cell has as few candidates as
    /// possible, and among those the most bivalue cells in its houses, so that a guess reaches far.
    pub(crate) fn choose_branches(&mut self) {
        let planes = &mut self.planes;
        vectorized!(V, || {
            let (boards, open) = boards(planes);
            let mut bivalue = *open;
            for cell in 0..81 {
                let mut digits = [V::NONE; 9];
                for digit in 0..9 {
                    digits[digit] = boards[digit][cell];
                }
                bivalue[cell] &= !at_least(count_nine(&digits), 3);
            }
            let mut bivalue_in_house = [[V::NONE; 4]; 27];
            for (count, cells) in bivalue_in_house.iter_mut().zip(&HOUSE_CELLS) {
                let mut in_house = [V::NONE; 9];
                for place in 0..9 {
                    in_house[place] = bivalue[usize::from(cells[place])];
                }
                *count = count_nine(&in_house);
            }
            let mut best = [V::NONE; MERIT_BITS];
            let mut choice = [V::NONE; 11];
            for cell in 0..81 {
                let mut digits = [V::NONE; 9];
                for digit in 0..9 {
                    digits[digit] = boards[digit][cell];
                }
                let [row, column, block] = Cell::new(cell).houses().map(|house| house.index());
                let reach =
                    sum_of_three(bivalue_in_house[row], bivalue_in_house[column], bivalue_in_house[block]);
                let [one, _, four, eight] = count_nine(&digits);
                let few = !(four | eight);
                let merit = [reach[0], reach[1], reach[2], reach[3], reach[4], few, few & !one, open[cell]];
                let mut better = V::NONE;
                for bit in 0..MERIT_BITS {
                    better = V::majority(merit[bit], !best[bit], better);
                }
                for bit in 0..MERIT_BITS {
                    best[bit] = better.select(merit[bit], best[bit]);
                }
                for bit in 0..7 {
                    choice[bit] =
                        better.select(V::splat(0u64.wrapping_sub(cell as u64 >> bit & 1)), choice[bit]);
                }
                let mut digit = [V::NONE; 4];
                for index in 1..9 {
                    for bit in 0..4 {
                        digit[bit] = digits[index].select(V::all_if(index >> bit & 1 == 1), digit[bit]);
                    }
                }
                for bit in 0..4 {
                    choice[7 + bit] = better.select(digit[bit], choice[7 + bit]);
                }
            }
            planes[TAG..][..11].copy_from_slice(&choice);
        });
    }
}

#[inline(always)]
fn sum_of_three<V: Vector>(a: [V; 4], b: [V; 4], c: [V; 4]) -> [V; 5] {
    let mut sum = [V::NONE; 5];
    let mut saved = V::NONE;
    let mut carry = V::NONE;
    for bit in 0..4 {
        let (partial, next_saved) = add(a[bit], b[bit], c[bit]);
        (sum[bit], carry) = add(partial, saved, carry);
        saved = next_saved;
    }
    sum[4] = saved | carry;
    sum
}
