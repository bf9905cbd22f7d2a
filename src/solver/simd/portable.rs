//! Vectors of plain integers, for any CPU. Compilers turn them into the baseline's vector instructions.

use super::Instructions;
use super::vector::{Vector, vector_operators};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Portable([u64; 2]);

#[inline(always)]
fn and(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] & b[0], a[1] & b[1]]
}

#[inline(always)]
fn or(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] | b[0], a[1] | b[1]]
}

#[inline(always)]
fn xor(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

vector_operators!(Portable, and, or, xor);

// SAFETY: the type is two words and no padding.
unsafe impl Vector for Portable {
    const NONE: Self = Self([0; 2]);
    const ALL: Self = Self([u64::MAX; 2]);
    const INSTRUCTIONS: Instructions = Instructions::Baseline;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; 2]
    }
}
