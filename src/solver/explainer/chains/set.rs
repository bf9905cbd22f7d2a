//! A set of candidates' numbers, or of units.

/// A part of a set of candidates that fills a vector. Most positions need only one.
pub(super) type Chunk = [u64; 4];
pub(super) const CHUNK_BITS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>(pub [u64; WORDS]);

pub(super) type Numbers = Set<12>;
pub(super) type Units = Set<6>;

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn insert(&mut self, member: u16) {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, member: u16) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(u16)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index as u16 + word.trailing_zeros() as u16);
                word &= word - 1;
            }
        }
    }
}
