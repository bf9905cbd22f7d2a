//! Four words that the compiler keeps together.
//!
//! Code in `natively!` cannot name vector instructions, and leaves it to the compiler to find them. Given plain arrays,
//! that often splits the words up and shuffles them. Given a vector type to hold them, it does not.

#[cfg(target_arch = "x86_64")]
type Held = std::arch::x86_64::__m256i;
#[cfg(not(target_arch = "x86_64"))]
type Held = [u64; 4];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Register(Held);

#[allow(clippy::useless_transmute, reason = "only on some targets")]
impl Register {
    #[inline(always)]
    pub(crate) const fn new(words: [u64; 4]) -> Self {
        // SAFETY: both are four words of any value. Merely holding the vector type needs no instruction set.
        Self(unsafe { std::mem::transmute::<[u64; 4], Held>(words) })
    }

    #[inline(always)]
    pub(crate) const fn words(self) -> [u64; 4] {
        // SAFETY: as above.
        unsafe { std::mem::transmute::<Held, [u64; 4]>(self.0) }
    }
}
