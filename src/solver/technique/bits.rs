//! A row of bits, one for each of the cases that are followed at once.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

const WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Bits([u64; WORDS]);

impl Bits {
    pub(super) const WIDTH: usize = 64 * WORDS;
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(super) const fn with(mut self, number: usize) -> Self {
        self.0[number / 64] |= 1 << (number % 64);
        self
    }

    #[inline(always)]
    pub(super) fn only(number: usize) -> Self {
        static ONLY: [Bits; Bits::WIDTH] = {
            let mut only = [Bits::NONE; Bits::WIDTH];
            let mut number = 0;
            while number < Bits::WIDTH {
                only[number] = Bits::NONE.with(number);
                number += 1;
            }
            only
        };
        ONLY[number % Self::WIDTH]
    }

    /// Visits the numbers of the bits that are set.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

macro_rules! operator {
    ($Op:ident, $op:ident, $combine:expr) => {
        impl $Op for Bits {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let [a, b, c, d] = self.0;
                let [e, f, g, h] = other.0;
                let combine = $combine;
                Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
            }
        }
    };
}

operator!(BitOr, bitor, |a, b| a | b);
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a: u64, b: u64| a & !b);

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
    pub(super) const NONE: Self = Self { once: Bits::NONE, twice: Bits::NONE };

    #[inline(always)]
    pub(super) fn add(&mut self, bits: Bits) {
        *self = Self { once: self.once | bits, twice: self.twice | self.once & bits };
    }

    #[inline(always)]
    pub(super) fn of(chosen: &[u32], rows: &[Bits]) -> Self {
        let mut once = Bits::NONE;
        let mut twice = Bits::NONE;
        for &row in chosen {
            twice |= once & rows[row as usize];
            once |= rows[row as usize];
        }
        Self { once, twice }
    }
}
