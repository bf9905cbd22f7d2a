//! NEON vectors. The module is only built for targets that have NEON.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::Instructions;
use super::vector::{Vector, vector_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Neon(uint64x2_t);

vector_operators!(Neon, vandq_u64, vorrq_u64, veorq_u64);

// SAFETY: the register type is two words of any value.
unsafe impl Vector for Neon {
    // SAFETY: as above.
    const NONE: Self = unsafe { transmute([0u64; 2]) };
    // SAFETY: as above.
    const ALL: Self = unsafe { transmute([u64::MAX; 2]) };
    const INSTRUCTIONS: Instructions = Instructions::Baseline;
    const HAS_SELECT: bool = true;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(self.0)) != 0 }
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a ^ b).select(c, a)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_u64(self.0, set.0, clear.0) })
    }
}
