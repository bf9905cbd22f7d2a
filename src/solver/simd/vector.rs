//! What a kernel may ask of a vector.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use super::Instructions;

/// A vector of 64-bit words, used as one truth value per lane.
///
/// Bit `b` of word `w` is lane `b * WORDS + w`: that is the order in which a transposition within the words
/// leaves the puzzles.
///
/// # Safety
///
/// The type must consist of exactly `WORDS` words, be aligned at least like one, and allow every bit pattern.
/// Code must meet it only on a CPU that has its `INSTRUCTIONS`.
pub(crate) unsafe trait Vector:
    Copy
    + Send
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const ALL: Self;
    const WORDS: usize = size_of::<Self>() / 8;
    const LANES: usize = 64 * Self::WORDS;
    const INSTRUCTIONS: Instructions;
    /// Whether [`Self::select`] is one instruction.
    const HAS_SELECT: bool = false;

    fn splat(word: u64) -> Self;

    /// Shifts each word.
    fn shift_left(self, bits: u32) -> Self;

    fn shift_right(self, bits: u32) -> Self;

    fn any(self) -> bool;

    /// At least two of the three.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a | b) & c)
    }

    /// `set` in the lanes of `self`, `clear` in the others.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }

    /// In each word, swaps the upper of every two runs of `bits` in `a` with the lower in `b`.
    #[inline(always)]
    fn exchange(a: Self, b: Self, bits: u32) -> [Self; 2] {
        let lower = Self::splat(u64::MAX / ((1 << bits) + 1));
        // Selecting takes one instruction on some CPUs, and on most for whole bytes.
        if bits >= 8 || Self::HAS_SELECT {
            return [lower.select(a, b.shift_left(bits)), lower.select(a.shift_right(bits), b)];
        }
        let differing = (a.shift_right(bits) ^ b) & lower;
        [a ^ differing.shift_left(bits), b ^ differing]
    }

    #[inline(always)]
    fn all_if(condition: bool) -> Self {
        if condition { Self::ALL } else { Self::NONE }
    }

    #[inline(always)]
    fn words(vectors: &[Self]) -> &[u64] {
        // SAFETY: by the trait's contract the vectors are this many aligned words.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::WORDS) }
    }

    #[inline(always)]
    fn words_mut(vectors: &mut [Self]) -> &mut [u64] {
        // SAFETY: as in `words`, and whatever is written makes valid vectors.
        unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * Self::WORDS) }
    }

    /// The lanes from 0 to `count - 1`.
    #[inline(always)]
    fn first(count: usize) -> Self {
        let mut vector = [Self::NONE];
        for (index, word) in Self::words_mut(&mut vector).iter_mut().enumerate() {
            let bits = (count + Self::WORDS - 1 - index) / Self::WORDS;
            *word = if bits < 64 { (1 << bits) - 1 } else { u64::MAX };
        }
        vector[0]
    }

    #[inline(always)]
    fn insert(&mut self, lane: usize) {
        Self::words_mut(std::slice::from_mut(self))[lane % Self::WORDS] |= 1 << (lane / Self::WORDS);
    }

    #[inline(always)]
    fn count(self) -> usize {
        Self::words(&[self]).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lanes that are set, in no useful order.
    #[inline(always)]
    fn lanes(self) -> SetLanes<Self> {
        SetLanes { vector: [self], index: 0, word: Self::words(&[self])[0] }
    }
}

pub(crate) struct SetLanes<V> {
    vector: [V; 1],
    index: usize,
    word: u64,
}

impl<V: Vector> Iterator for SetLanes<V> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *V::words(&self.vector).get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(bit * V::WORDS + self.index)
    }
}

/// Gives a vector type its operators, from functions for `&`, `|` and `^` on the value that it wraps.
macro_rules! vector_operators {
    ($vector:ident, $and:path, $or:path, $xor:path) => {
        vector_operators!($vector, BitAnd bitand $and);
        vector_operators!($vector, BitOr bitor $or);
        vector_operators!($vector, BitXor bitxor $xor);

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }

        impl std::ops::BitAndAssign for $vector {
            #[inline(always)]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }

        impl std::ops::BitOrAssign for $vector {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
    };
    ($vector:ident, $Op:ident $op:ident $function:path) => {
        impl std::ops::$Op for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $op(self, other: Self) -> Self {
                // SAFETY: code only meets a vector type whose instructions the CPU has; see `dispatch`.
                Self(unsafe { $function(self.0, other.0) })
            }
        }
    };
}
pub(super) use vector_operators;
