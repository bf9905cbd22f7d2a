//! A row of bits, one for each of the cases that are followed at once.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

const WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits([u64; WORDS]);

impl Bits {
    pub(super) const WIDTH: usize = 64 * WORDS;
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub(super) fn insert(&mut self, number: usize) {
        self.0[number / 64 % WORDS] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 == 1
    }
}

macro_rules! operator {
    ($Op:ident, $op:ident, $combine:expr) => {
        impl $Op for Bits {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
            }
        }
    };
}

operator!(BitOr, bitor, |a, b| a | b);
operator!(BitAnd, bitand, |a, b| a & b);
operator!(Sub, sub, |a, b| a & !b);

impl BitOrAssign for Bits {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The bits that are set in at least one, and in at least two, of some rows.
pub(super) struct Overlap {
    pub once: Bits,
    pub twice: Bits,
}

impl Overlap {
    #[inline(always)]
    pub(super) fn of(rows: impl Iterator<Item = Bits>) -> Self {
        let none = Self { once: Bits::NONE, twice: Bits::NONE };
        rows.fold(none, |Self { once, twice }, row| Self { once: once | row, twice: twice | once & row })
    }
}
