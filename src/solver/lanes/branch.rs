//! Chooses the candidate on which a search branches.

use super::houses::{add, count_nine};
use super::packed::TAG;
use super::{CandidateBit, Lanes, Packed, boards};
use crate::solver::grid::{Cell, Digit, HOUSE_CELLS};
use crate::solver::simd::Vector;

/// The bits of a cell's merit: five for how open its houses are, then whether it has at most three candidates,
/// at most two, and whether it is open.
const MERIT_BITS: usize = 8;

impl<V: Vector> Lanes<V> {
    /// Chooses an open cell in each lane, and overwrites the tag with it. The cell has as few candidates as
    /// possible, and among those the most open cells in its houses, so that a guess reaches far.
    pub(crate) fn choose_branches(&mut self) {
        V::vectorized(
            #[inline(always)]
            || {
                let (boards, open) = boards(&mut self.planes);
                let mut open_in_house = [[V::NONE; 4]; 27];
                for (count, cells) in open_in_house.iter_mut().zip(&HOUSE_CELLS) {
                    let mut planes = [V::NONE; 9];
                    for place in 0..9 {
                        planes[place] = open[usize::from(cells[place])];
                    }
                    *count = count_nine(&planes);
                }
                let (mut best, mut choice) = ([V::NONE; MERIT_BITS], [V::NONE; 11]);
                for cell in 0..81 {
                    let mut digits = [V::NONE; 9];
                    for digit in 0..9 {
                        digits[digit] = boards[digit][cell];
                    }
                    let [row, column, block] = Cell::new(cell).houses().map(|house| house.index());
                    let reach = sum_of_three(open_in_house[row], open_in_house[column], open_in_house[block]);
                    let [one, _, four, eight] = count_nine(&digits);
                    let few = !(four | eight);
                    let merit =
                        [reach[0], reach[1], reach[2], reach[3], reach[4], few, few & !one, open[cell]];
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
                self.planes[TAG..][..11].copy_from_slice(&choice);
            },
        );
    }
}

impl Packed {
    /// The candidate that [`Lanes::choose_branches`] left in the tag.
    #[inline(always)]
    pub(crate) fn branch(&self) -> CandidateBit {
        CandidateBit::new(Cell::new(self.tag() & 127), Digit::new(self.tag() >> 7 & 15))
    }
}

#[inline(always)]
fn sum_of_three<V: Vector>(a: [V; 4], b: [V; 4], c: [V; 4]) -> [V; 5] {
    let (mut sum, mut saved, mut carry) = ([V::NONE; 5], V::NONE, V::NONE);
    for bit in 0..4 {
        let (partial, next_saved) = add(a[bit], b[bit], c[bit]);
        (sum[bit], carry) = add(partial, saved, carry);
        saved = next_saved;
    }
    sum[4] = saved | carry;
    sum
}
