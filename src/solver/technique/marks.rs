//! The candidates of every cell: the digits' boards, transposed.

use std::ops::Index;

use super::bits::SPREAD;
use crate::solver::grid::{Cell, Digit, Digits, Position};

/// Candidates by cell. A placed cell has none.
pub(super) struct Marks([Digits; 88]);

impl Marks {
    /// Eight cells at a time and without a branch, which beats asking for even a dozen cells one by one.
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Self {
        let boards: [_; 9] = std::array::from_fn(|digit| position.spots(Digit::new(digit)).0.to_le_bytes());
        let mut first_eight = [[0; 8]; 11];
        let mut ninth = [[0; 8]; 11];
        for byte in 0..11 {
            let spread = |digit: usize| SPREAD[usize::from(boards[digit][byte])];
            first_eight[byte] = (0..8).rev().fold(0, |all, digit| all * 2 + spread(digit)).to_le_bytes();
            ninth[byte] = spread(8).to_le_bytes();
        }
        let low = first_eight.as_flattened();
        let high = ninth.as_flattened();
        Self(std::array::from_fn(|cell| Digits(u16::from_le_bytes([low[cell], high[cell]]))))
    }

    /// The lowest `N` candidates of a cell that has that many.
    #[inline]
    pub(super) fn first<const N: usize>(&self, cell: Cell) -> [Digit; N] {
        let mut digits = self[cell].into_iter();
        std::array::from_fn(|_| digits.next().unwrap_or_default())
    }
}

impl Index<Cell> for Marks {
    type Output = Digits;

    #[inline]
    fn index(&self, cell: Cell) -> &Digits {
        &self.0[cell.index()]
    }
}
