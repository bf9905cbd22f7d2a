//! Compiles a kernel for its vector's instruction set, under a symbol of its own.

/// What a function must be compiled for to work on a vector type.
#[derive(Clone, Copy)]
pub(crate) enum Instructions {
    /// Those that the whole build may use.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// `vectorized!(V, || …)` runs the closure compiled for the instruction set of the vector type `V`. That reaches
/// only the code inlined into it, so all that it calls on vectors is `#[inline(always)]`.
///
/// It is a macro so that the compiled function is an item of its caller: a profile shows `place_singles::avx2`.
macro_rules! vectorized {
    ($vector:ty, || $body:expr) => {{
        use $crate::solver::simd::{Instructions, Vector};

        #[inline(never)]
        fn baseline<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }

        let kernel = $crate::solver::simd::called_once(
            #[inline(always)]
            || $body,
        );
        // Only an `if` on a constant keeps the compiler from building the other arms too, each with a whole copy of the
        // kernel. A `match` on the enum would triple the time that the kernels take to build.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        let result = if const { matches!(<$vector as Vector>::INSTRUCTIONS, Instructions::Avx512) } {
            // SAFETY: code only meets a vector type whose instructions the CPU has; see `dispatch`.
            unsafe { avx512(kernel) }
        } else if const { matches!(<$vector as Vector>::INSTRUCTIONS, Instructions::Avx2) } {
            // SAFETY: as above.
            unsafe { avx2(kernel) }
        } else {
            baseline(kernel)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = match <$vector as Vector>::INSTRUCTIONS {
            Instructions::Baseline => baseline(kernel),
        };
        result
    }};
}
pub(crate) use vectorized;

/// A closure may have attributes only as an argument.
#[inline(always)]
pub(crate) fn called_once<R, F: FnOnce() -> R>(kernel: F) -> F {
    kernel
}
