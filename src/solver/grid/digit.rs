//! The nine digits, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::cells::set_operators;

/// A digit. Its index runs from 0, and it prints from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Digit(u8);

impl Digit {
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8)
    }

    #[inline]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// As people write it: 1 to 9.
    #[inline]
    pub(crate) const fn value(self) -> u8 {
        self.0 + 1
    }

    /// The set of this digit alone.
    #[inline]
    pub(crate) const fn alone(self) -> Digits {
        Digits(1 << self.0)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(out)
    }
}

/// A set of digits: a digit's index is its bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Digits(pub u16);

impl Digits {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0x1ff);

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn contains(self, digit: Digit) -> bool {
        !(self & digit.alone()).is_empty()
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Digit> {
        (!self.is_empty()).then(|| Digit::new(self.0.trailing_zeros() as usize))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

set_operators!(Digits of Digit);
