//! AVX2 and AVX-512 vectors. Every `unsafe` here rests on `dispatch`, which alone names these types, and only
//! for a back end whose features were detected.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Instructions;
use super::vector::{Vector, vector_operators};

/// Truth tables of the ternary-logic instruction.
const MAJORITY: i32 = 0xe8;
const SELECT: i32 = 0xca;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

vector_operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

// SAFETY: the register type is four words of any value.
unsafe impl Vector for Avx2 {
    // SAFETY: as above.
    const NONE: Self = unsafe { transmute([0u64; 4]) };
    // SAFETY: as above.
    const ALL: Self = unsafe { transmute([u64::MAX; 4]) };
    const INSTRUCTIONS: Instructions = Instructions::Avx2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the CPU has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

vector_operators!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

// SAFETY: the register type is eight words of any value.
unsafe impl Vector for Avx512 {
    // SAFETY: as above.
    const NONE: Self = unsafe { transmute([0u64; 8]) };
    // SAFETY: as above.
    const ALL: Self = unsafe { transmute([u64::MAX; 8]) };
    const INSTRUCTIONS: Instructions = Instructions::Avx512;
    const HAS_SELECT: bool = true;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the CPU has AVX-512.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<MAJORITY>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<SELECT>(self.0, set.0, clear.0) })
    }
}
