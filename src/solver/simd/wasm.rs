//! WebAssembly's vectors. An engine refuses a whole module whose instructions it lacks, so there is nothing to detect:
//! this is only built with `-C target-feature=+simd128`.

use std::arch::wasm32::*;

use super::Instructions;
use super::vector::{Vector, vector_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Simd128(v128);

vector_operators!(Simd128, v128_and, v128_or, v128_xor);

// SAFETY: the register type is two words of any value.
unsafe impl Vector for Simd128 {
    const NONE: Self = Self(u64x2(0, 0));
    const ALL: Self = Self(u64x2(u64::MAX, u64::MAX));
    const INSTRUCTIONS: Instructions = Instructions::Baseline;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(v128_bitselect(set.0, clear.0, self.0))
    }
}
