//! Compiles plain code a second time, for the instructions that most CPUs have and a plain build may not assume.

/// `natively!(|| …)` runs the closure with AVX2, BMI and popcount if the CPU has them. It is for code that has no
/// vector type to go by, such as a finder. As with `vectorized!`, that reaches only what is inlined into it.
macro_rules! natively {
    (|| $body:expr) => {{
        #[inline(never)]
        fn baseline<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        let work = $crate::solver::simd::called_once(
            #[inline(always)]
            || $body,
        );
        #[allow(unsafe_code)]
        let result = match () {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has just found these instructions.
            () if $crate::solver::simd::native::has_avx2() => unsafe { avx2(work) },
            () => baseline(work),
        };
        result
    }};
}
pub(crate) use natively;

#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;

    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}
