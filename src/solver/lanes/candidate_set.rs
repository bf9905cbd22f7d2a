//! A set of candidates in the layout of [`Packed`].

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::{CandidateBit, Packed, Slot, Tag};
use crate::solver::grid::{Cell, Cells, Digit, Position};

const WORDS: usize = 729_usize.div_ceil(64);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CandidateSet([u64; WORDS]);

impl CandidateSet {
    /// The candidates of the open cells, and the digits of the others.
    #[inline]
    pub(crate) fn of<T: Tag>(state: &Packed<T>) -> Self {
        let mut words = from_fn(|word| state.0[word]);
        words[WORDS - 1] &= (1 << (729 % 64)) - 1;
        Self(words)
    }

    pub(crate) fn on(boards: [Cells; 9]) -> Self {
        Self::of(&Packed::new(&Position { boards, open: Cells::NONE }, Slot(0)))
    }

    #[inline]
    pub(crate) fn contains(&self, CandidateBit(bit): CandidateBit) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    pub(crate) fn remove(&mut self, CandidateBit(bit): CandidateBit) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = CandidateBit> {
        let bits = |(word, mut left): (usize, u64)| {
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| CandidateBit(64 * word + left.trailing_zeros() as usize));
                left &= left.wrapping_sub(1);
                bit
            })
        };
        self.0.into_iter().enumerate().flat_map(bits)
    }
}

impl CandidateBit {
    pub(crate) fn parts(self) -> (Cell, Digit) {
        (Cell::new(self.0 % 81), Digit::new(self.0 / 81))
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
