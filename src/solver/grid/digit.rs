//! The nine digits, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::cells::set_operators;

/// A digit from 1 to 9. Through serde it is that number.
///
/// ```
/// use ninefold::Digit;
///
/// assert_eq!(Digit::from_value(9), Digit::all().last());
/// assert_eq!(Digit::from_value(0), None);
/// ```
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = "From 1 to 9."))]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8)
    }

    /// The digit that people write so, if it is from 1 to 9.
    pub fn from_value(value: u8) -> Option<Self> {
        (1..=9).contains(&value).then(|| Self(value - 1))
    }

    /// From 1 to 9.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    /// From 0.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// As people write it: 1 to 9.
    #[inline]
    pub const fn value(self) -> u8 {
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
        fmt::Display::fmt(&self.value(), out)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Digit({self})")
    }
}

impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.value())
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(u8::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("digits go from 1 to 9"))
    }
}

/// A set of digits, with the operators of [`Cells`](super::Cells).
// A digit's index is its bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits(pub(crate) u16);

impl Digits {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0x1ff);

    /// Whether it has no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many digits it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has this digit.
    #[inline]
    pub fn contains(self, digit: Digit) -> bool {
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
