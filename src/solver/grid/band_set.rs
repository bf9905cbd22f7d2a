//! A set of candidates in the layout of [`Bands`](super::Bands).

use std::ops::{BitOrAssign, Sub};

use super::{Cell, Cells, Digit};

/// For each band, a word of 27 cells for each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BandSet(pub(super) [[u32; 9]; 3]);

impl BandSet {
    #[inline(always)]
    pub(crate) fn of(cell: Cell, digit: Digit) -> Self {
        // Compared word by word, so that it is built in vector registers.
        let at = (9 * (cell.index() / 27) + digit.index()) as u32;
        let bit = 1 << (cell.index() % 27);
        let mut set = Self::default();
        (0..)
            .zip(set.0.as_flattened_mut())
            .for_each(|(place, word)| *word = if place == at { bit } else { 0 });
        set
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell, digit: Digit) -> bool {
        self.0[cell.index() / 27][digit.index()] >> (cell.index() % 27) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<(Cell, Digit)> {
        let words = self.0.as_flattened();
        let filled = (0..27).fold(0u32, |filled, at| filled | u32::from(words[at] != 0) << at);
        let at = (filled != 0).then(|| filled.trailing_zeros() as usize)?;
        Some((Cell::new(at / 9 * 27 + words[at].trailing_zeros() as usize), Digit::new(at % 9)))
    }

    /// The first cell of the lowest digit, which is the order in which finders report singles.
    #[inline(always)]
    pub(crate) fn first_by_digit(&self) -> Option<(Cell, Digit)> {
        let digits =
            (0..9).fold(0u32, |digits, at| digits | u32::from(self.0.iter().any(|band| band[at] != 0)) << at);
        let digit = (digits != 0).then(|| Digit::new(digits.trailing_zeros() as usize))?;
        Some((self.cells(digit).first()?, digit))
    }

    #[inline(always)]
    pub(crate) fn cells(&self, digit: Digit) -> Cells {
        let band = |band: usize| u128::from(self.0[band][digit.index()]) << (27 * band);
        Cells(band(0) | band(1) | band(2))
    }
}

impl BitOrAssign for BandSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
            .for_each(|(word, other)| *word |= other);
    }
}

impl Sub for BandSet {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
            .for_each(|(word, other)| *word &= !other);
        self
    }
}
