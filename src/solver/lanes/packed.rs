//! One puzzle's state in 13 words: the form in which it waits for a lane.

use std::sync::LazyLock;

use crate::solver::grid::{Cell, Cells, Digit, Position};

pub(super) const WORDS: usize = 13;
/// The first bit after the ten boards.
pub(super) const FLAGS: usize = 810;
pub(super) const TAG: usize = FLAGS + 2;

/// The ten boards of a [`Position`] end to end, then two flags and a tag that are the caller's to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Packed(pub(super) [u64; WORDS]);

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
static COMPATIBLE: LazyLock<Vec<Packed>> = LazyLock::new(|| {
    let compatible = |(digit, cell)| {
        let mut position = Position::BLANK;
        position.place(cell, digit);
        Packed([u64::MAX; WORDS]).with_position(&Position { open: Cells::ALL, ..position })
    };
    Digit::all().flat_map(|digit| Cell::all().map(move |cell| (digit, cell))).map(compatible).collect()
});

impl Packed {
    /// Tags run up to this, exclusive.
    pub(crate) const TAGS: usize = 1 << (WORDS * 64 - TAG);

    pub(crate) fn new(position: &Position, tag: usize) -> Self {
        Self::default().with_position(position).with_tag(tag)
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> Position {
        Position { boards: std::array::from_fn(|digit| self.board(digit)), open: self.board(9) }
    }

    #[inline(always)]
    fn board(&self, board: usize) -> Cells {
        let (word, shift) = (board * 81 / 64, board * 81 % 64);
        let low = (u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64) >> shift;
        let high = if shift + 81 > 128 { u128::from(self.0[word + 2]) << (128 - shift) } else { 0 };
        Cells(low | high) & Cells::ALL
    }

    /// Another state under the same flags and tag.
    #[inline(always)]
    pub(crate) fn with_position(&self, position: &Position) -> Self {
        let mut words = [0; WORDS];
        words[WORDS - 1] = self.0[WORDS - 1] >> (FLAGS % 64) << (FLAGS % 64);
        for board in 0..10 {
            let Cells(bits) = *position.boards.get(board).unwrap_or(&position.open);
            let (word, shift) = (board * 81 / 64, board * 81 % 64);
            words[word] |= (bits << shift) as u64;
            words[word + 1] |= (bits >> (64 - shift)) as u64;
            if shift + 81 > 128 {
                words[word + 2] |= (bits >> (128 - shift)) as u64;
            }
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn tag(&self) -> usize {
        (self.0[WORDS - 1] >> (TAG % 64)) as usize
    }

    #[inline(always)]
    pub(crate) fn with_tag(mut self, tag: usize) -> Self {
        debug_assert!(tag < Self::TAGS);
        self.0[WORDS - 1] = self.0[WORDS - 1] & ((1 << (TAG % 64)) - 1) | (tag as u64) << (TAG % 64);
        self
    }

    #[inline(always)]
    pub(crate) fn flags(&self) -> [bool; 2] {
        [self.bit(FLAGS), self.bit(FLAGS + 1)]
    }

    #[inline(always)]
    fn bit(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    /// The number of bits on all ten boards. It falls with every change.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        let ones: u32 = self.0.iter().map(|word| word.count_ones()).sum();
        (ones - (self.0[WORDS - 1] >> (FLAGS % 64)).count_ones()) as usize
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

    /// Removes all that contradicts the candidate. Its cell stays open, as a single for the next round.
    #[inline(always)]
    pub(crate) fn assuming(&self, candidate: CandidateBit) -> Self {
        let compatible = &COMPATIBLE[candidate.0];
        Self(std::array::from_fn(|word| self.0[word] & compatible.0[word]))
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
            let tag = rng.usize(..Packed::TAGS);
            let packed = Packed::new(&Position::BLANK, tag).with_position(&position);
            assert_eq!((packed.position(), packed.tag(), packed.flags()), (position, tag, [false; 2]));
        }
    }
}
