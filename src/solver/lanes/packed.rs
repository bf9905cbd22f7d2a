//! One puzzle's state in 13 words: the form in which it waits for a lane.

use std::marker::PhantomData;
use std::sync::LazyLock;

use crate::solver::grid::{Cell, Cells, Digit, Position};

pub(super) const WORDS: usize = 13;
/// The first bit after the ten boards.
pub(super) const USED: usize = 810;
/// Set only while it is known that no X-chain of up to [`X_CHAIN_CELLS`] removes anything.
pub(super) const NO_X_CHAIN: usize = USED + 2;
pub(crate) const X_CHAIN_CELLS: usize = 6;
pub(super) const TAG: usize = NO_X_CHAIN + 1;
/// A tag's bits run up to this, exclusive.
pub(crate) const TAGS: usize = 1 << (WORDS * 64 - TAG);

/// The ten boards of a [`Position`] end to end, then the [`UsedSingles`], [`NO_X_CHAIN`] and a [`Tag`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Packed<T>(pub(super) [u64; WORDS], PhantomData<T>);

/// What a state is for. It travels with the state, through queues and lanes.
pub(crate) trait Tag: Copy + Eq {
    fn from_bits(bits: usize) -> Self;

    /// Less than [`TAGS`].
    fn bits(self) -> usize;
}

/// The tag of a puzzle of the batch: its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub usize);

impl Tag for Slot {
    #[inline(always)]
    fn from_bits(bits: usize) -> Self {
        Self(bits)
    }

    #[inline(always)]
    fn bits(self) -> usize {
        self.0
    }
}

/// Which of the singles that lead the ordering have fired: on one puzzle, or in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UsedSingles<B> {
    pub naked: B,
    pub hidden: B,
}

/// A digit in a cell, as the number of its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CandidateBit(pub usize);

impl CandidateBit {
    #[inline]
    pub(crate) fn new(cell: Cell, digit: Digit) -> Self {
        Self(digit.index() * 81 + cell.index())
    }
}

/// For each candidate, the bits that outlive its being true.
static COMPATIBLE: LazyLock<Vec<[u64; WORDS]>> = LazyLock::new(|| {
    let compatible = |(digit, cell)| {
        let mut position = Position::BLANK;
        position.place(cell, digit);
        Packed::<Slot>::from_words([u64::MAX; WORDS])
            .with_position(&Position { open: Cells::ALL, ..position })
            .0
    };
    Digit::all().flat_map(|digit| Cell::all().map(move |cell| (digit, cell))).map(compatible).collect()
});

impl Packed<Slot> {
    #[inline(always)]
    pub(crate) fn slot(&self) -> usize {
        self.tag().0
    }
}

impl<T: Tag> Packed<T> {
    pub(crate) fn new(position: &Position, tag: T) -> Self {
        Self::from_words([0; WORDS]).with_position(position).with_tag(tag)
    }

    #[inline(always)]
    pub(super) fn from_words(words: [u64; WORDS]) -> Self {
        Self(words, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> Position {
        Position { boards: std::array::from_fn(|digit| self.board(digit)), open: self.board(9) }
    }

    #[inline(always)]
    fn board(&self, board: usize) -> Cells {
        let word = board * 81 / 64;
        let shift = board * 81 % 64;
        let low = (u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64) >> shift;
        let high = if shift + 81 > 128 { u128::from(self.0[word + 2]) << (128 - shift) } else { 0 };
        Cells(low | high) & Cells::ALL
    }

    /// Another state with the same tag and notes.
    #[inline(always)]
    pub(crate) fn with_position(&self, position: &Position) -> Self {
        let mut words = [0; WORDS];
        words[WORDS - 1] = self.0[WORDS - 1] >> (USED % 64) << (USED % 64);
        for board in 0..10 {
            let Cells(bits) = *position.boards.get(board).unwrap_or(&position.open);
            let word = board * 81 / 64;
            let shift = board * 81 % 64;
            words[word] |= (bits << shift) as u64;
            words[word + 1] |= (bits >> (64 - shift)) as u64;
            if shift + 81 > 128 {
                words[word + 2] |= (bits >> (128 - shift)) as u64;
            }
        }
        Self::from_words(words)
    }

    #[inline(always)]
    pub(crate) fn tag(&self) -> T {
        T::from_bits((self.0[WORDS - 1] >> (TAG % 64)) as usize)
    }

    #[inline(always)]
    pub(crate) fn with_tag<U: Tag>(mut self, tag: U) -> Packed<U> {
        debug_assert!(tag.bits() < TAGS);
        self.0[WORDS - 1] = self.0[WORDS - 1] & ((1 << (TAG % 64)) - 1) | (tag.bits() as u64) << (TAG % 64);
        Packed::from_words(self.0)
    }

    #[inline(always)]
    pub(crate) fn used_singles(&self) -> UsedSingles<bool> {
        UsedSingles { naked: self.bit(USED), hidden: self.bit(USED + 1) }
    }

    #[inline(always)]
    pub(crate) fn with_used_singles(mut self, used: UsedSingles<bool>) -> Self {
        self.0[USED / 64] |= (u64::from(used.naked) | u64::from(used.hidden) << 1) << (USED % 64);
        self
    }

    #[inline(always)]
    pub(crate) fn may_have_short_x_chain(&self) -> bool {
        !self.bit(NO_X_CHAIN)
    }

    #[inline(always)]
    fn bit(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    /// The number of bits on all ten boards. It falls with every change.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        let ones: u32 = self.0.iter().map(|word| word.count_ones()).sum();
        (ones - (self.0[WORDS - 1] >> (USED % 64)).count_ones()) as usize
    }

    /// The number of open cells, and of the candidates in them. A placed cell must have one digit.
    #[inline(always)]
    pub(crate) fn open_and_candidates(&self) -> (usize, usize) {
        (self.board(9).len(), self.size() - 81)
    }

    #[inline(always)]
    pub(crate) fn without(mut self, candidate: CandidateBit) -> Self {
        self.0[candidate.0 / 64] &= !(1 << (candidate.0 % 64));
        self
    }

    /// Removes the candidates that `other` lacks.
    #[inline(always)]
    pub(crate) fn narrow_to(&mut self, other: &Self) {
        let whole = 729 / 64;
        let rest = u64::MAX << (729 % 64);
        (0..whole).for_each(|word| self.0[word] &= other.0[word]);
        self.0[whole] &= other.0[whole] | rest;
    }

    /// Removes all that contradicts the candidate. Its cell stays open, as a single for the next round.
    #[inline(always)]
    pub(crate) fn assuming(&self, candidate: CandidateBit) -> Self {
        let compatible = &COMPATIBLE[candidate.0];
        Self::from_words(std::array::from_fn(|word| self.0[word] & compatible[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_and_its_tag_survive_packing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut board = || Cells(rng.u128(..)) & Cells::ALL;
            let position = Position { boards: std::array::from_fn(|_| board()), open: board() };
            let tag = Slot(rng.usize(..TAGS));
            let packed = Packed::new(&Position::BLANK, tag).with_position(&position);
            assert_eq!((packed.position(), packed.tag()), (position, tag));
            assert_eq!(packed.used_singles(), UsedSingles::default());
        }
    }
}
