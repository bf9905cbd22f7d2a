//! A set of candidates' numbers, or of units.

use std::ops::BitOrAssign;

#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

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
    pub(super) fn len(&self) -> u16 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as u16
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

impl<const WORDS: usize> BitOrAssign<&Self> for Set<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }
}
