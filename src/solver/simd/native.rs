//! Compiles plain code a second time, for the instructions that most CPUs have and a plain build may not assume.
//!
//! Which copy runs is a setting of the thread, so no finder needs a parameter for it. It starts as the fastest that
//! the CPU has. Each entry point of the solver that knows its back end calls [`Backend::select`].

use std::cell::Cell;
use std::marker::PhantomData;

use super::Backend;
use super::backend::Kind;

/// `natively!(|| …)` runs the closure with AVX2, BMI and popcount if the selected back end has them. It is for code
/// that has no vector type to go by, such as a finder. As with `vectorized!`, only what is inlined into the closure
/// gets those instructions.
macro_rules! natively {
    (|| $body:expr) => {{
        #[inline(never)]
        fn baseline<R>(work: impl FnOnce() -> R) -> R {
            #[cfg(test)]
            $crate::solver::simd::native::note_copy(|copies| copies.plain = true);
            work()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            #[cfg(test)]
            $crate::solver::simd::native::note_copy(|copies| copies.avx2 = true);
            work()
        }

        let work = $crate::solver::simd::called_once(
            #[inline(always)]
            || $body,
        );
        #[allow(unsafe_code)]
        let result = match () {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `uses_avx2` is true only under a `Backend` that proves the CPU has these instructions.
            () if $crate::solver::simd::native::uses_avx2() => unsafe { avx2(work) },
            () => baseline(work),
        };
        result
    }};
}
pub(crate) use natively;

thread_local! {
    static USES_AVX2: Cell<bool> = Cell::new(Backend::default().has_avx2());
}

#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn uses_avx2() -> bool {
    USES_AVX2.get()
}

impl Backend {
    /// Makes `natively!` follow this back end on this thread, until the result is dropped.
    pub(crate) fn select(self) -> Selected {
        Selected { used_avx2: USES_AVX2.replace(self.has_avx2()), on_this_thread: PhantomData }
    }

    /// Whether it takes no short cuts.
    pub(crate) fn is_reference(self) -> bool {
        self.kind() == Kind::Reference
    }

    fn has_avx2(self) -> bool {
        matches!(self.kind(), Kind::Avx2 | Kind::Avx512)
    }
}

/// Puts the thread's earlier choice back when it is dropped.
#[must_use = "the back end is selected only while this lives"]
pub(crate) struct Selected {
    used_avx2: bool,
    on_this_thread: PhantomData<*const ()>,
}

impl Drop for Selected {
    fn drop(&mut self) {
        USES_AVX2.set(self.used_avx2);
    }
}

/// Which copies of the code in `natively!` have run.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CopiesRun {
    pub plain: bool,
    pub avx2: bool,
}

#[cfg(test)]
thread_local! {
    static COPIES_RUN: std::cell::RefCell<CopiesRun> = Default::default();
}

#[cfg(test)]
pub(crate) fn note_copy(note: fn(&mut CopiesRun)) {
    COPIES_RUN.with_borrow_mut(note);
}

/// The copies that `work` runs on this thread.
#[cfg(test)]
pub(crate) fn copies_run_by(work: impl FnOnce()) -> CopiesRun {
    COPIES_RUN.take();
    work();
    COPIES_RUN.take()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_uses_the_fastest_copy_before_and_after_a_selection() {
        let copies = || copies_run_by(|| natively!(|| ()));
        let has_avx2 = "avx2".parse::<Backend>().is_ok();
        let fastest = CopiesRun { plain: !has_avx2, avx2: has_avx2 };
        assert_eq!(copies(), fastest);
        let selected = "portable".parse::<Backend>().unwrap().select();
        assert_eq!(copies(), CopiesRun { plain: true, avx2: false });
        drop(selected);
        assert_eq!(copies(), fastest);
    }
}
