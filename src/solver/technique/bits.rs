//! A row of bits, one for each of the cases that are followed at once.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use crate::solver::simd::Register;

const WORDS: usize = 4;

/// Moves bit k of a byte to the foot of byte k.
pub(super) static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        spread[byte] = spread[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    spread
};

#[derive(Clone, Copy)]
pub(super) struct Bits(Register);

impl PartialEq for Bits {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // Through memory, or the compiler splits up the vectors of the whole loop that leads here.
        std::hint::black_box(*self ^ *other).0.words() == [0; WORDS]
    }
}

impl Bits {
    pub(super) const WIDTH: usize = 64 * WORDS;
    pub(super) const NONE: Self = Self(Register::new([0; WORDS]));
    pub(super) const ALL: Self = Self(Register::new([u64::MAX; WORDS]));

    pub(super) const fn with(self, number: usize) -> Self {
        let mut words = self.0.words();
        words[number / 64] |= 1 << (number % 64);
        Self(Register::new(words))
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

    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.0.words()[index % WORDS]
    }

    /// Takes each word of the rows as a matrix of 64 × 64 bits, and transposes it.
    #[inline(always)]
    pub(super) fn transpose_words(rows: &mut [Self; 64]) {
        Self::exchange::<32>(rows);
        Self::exchange::<16>(rows);
        Self::exchange::<8>(rows);
        Self::exchange::<4>(rows);
        Self::exchange::<2>(rows);
        Self::exchange::<1>(rows);
    }

    /// In each square of twice `STEP` rows and bits, swaps the two quarters that are off the diagonal.
    #[inline(always)]
    fn exchange<const STEP: usize>(rows: &mut [Self; 64]) {
        let lower = Self(Register::new([u64::MAX / ((1 << STEP) + 1); WORDS]));
        for pair in 0..32 {
            let first = pair / STEP * 2 * STEP + pair % STEP;
            let [a, b, c, d] = rows[first].0.words();
            let upper = Self(Register::new([a >> STEP, b >> STEP, c >> STEP, d >> STEP]));
            let differing = (upper ^ rows[first + STEP]) & lower;
            let [a, b, c, d] = differing.0.words();
            rows[first] = rows[first] ^ Self(Register::new([a << STEP, b << STEP, c << STEP, d << STEP]));
            rows[first + STEP] = rows[first + STEP] ^ differing;
        }
    }

    /// Visits the numbers of the bits that are set.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.words().into_iter().enumerate() {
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
                let [a, b, c, d] = self.0.words();
                let [e, f, g, h] = other.0.words();
                let combine = $combine;
                Self(Register::new([combine(a, e), combine(b, f), combine(c, g), combine(d, h)]))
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
