//! For each supposition, the round of singles in which each candidate goes.

use super::Rounds;
use crate::solver::technique::bits::{Bits, SPREAD};

/// The rounds are counted in so many bits. The greatest count stands for never.
const PLANES: usize = 4;
const LONGEST: usize = (1 << PLANES) - 2;
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// What [`Rounds`] come to, by the numbers of the candidates.
#[derive(Default)]
pub(crate) struct Depths {
    width: usize,
    rows: Vec<u8>,
    refuted_in: Vec<Option<u16>>,
    /// By candidate, the suppositions under which it has lasted so far, and the bits of its count.
    lasting: Vec<Bits>,
    planes: [Vec<Bits>; PLANES],
}

impl Depths {
    pub(crate) const NEVER: u8 = u8::MAX;

    /// For each candidate, how many rounds it outlasts at least, or [`Self::NEVER`]. Its length is a multiple of 64.
    #[inline(always)]
    pub(crate) fn under(&self, supposed: usize) -> &[u8] {
        &self.rows[supposed * self.width..][..self.width]
    }

    /// The earliest round that may end in a contradiction, counted from 1.
    #[inline(always)]
    pub(crate) fn refuted_in(&self, supposed: usize) -> Option<u16> {
        self.refuted_in[supposed]
    }

    /// Supposes each loaded candidate to be true.
    ///
    /// A supposition that is refuted gets one more round, since a search that takes one single at a time may get so
    /// far. Two true rivals both count as gone.
    #[inline(always)]
    pub(crate) fn measure(&mut self, rounds: &mut Rounds) {
        let len = rounds.candidates.len();
        self.width = len.next_multiple_of(64);
        self.rows.resize(len * self.width, 0);
        self.refuted_in.clear();
        self.refuted_in.resize(len, None);

        for load in 0..len.div_ceil(Bits::WIDTH) {
            rounds.suppose(load);
            self.count(rounds);
            self.write_rows(load * Bits::WIDTH..len.min((load + 1) * Bits::WIDTH));
        }
    }

    /// The counts are in Gray code, so that a round flips bits of only one plane.
    #[inline(always)]
    fn count(&mut self, rounds: &mut Rounds) {
        let Self { width, refuted_in, lasting, planes, .. } = self;
        lasting.clear();
        lasting.resize(*width, Bits::ALL);
        for plane in &mut *planes {
            plane.clear();
            plane.resize(*width, Bits::NONE);
        }
        let mut stopped = Bits::NONE;
        let mut unfinished = Bits::NONE;
        for round in 1..=LONGEST {
            let refuted = rounds.refuted;
            rounds.play(|supposed| refuted_in[supposed] = Some(round as u16));
            let plane = &mut planes[round.trailing_zeros() as usize];
            let rows = rounds.candidates.iter().zip(&*rounds.left_if).zip(lasting.iter_mut().zip(plane));
            for ((candidate, &left), (lasting, bits)) in rows {
                let [a, b, c, d] = candidate.units();
                let doubled = &*rounds.taken_if;
                *lasting =
                    *lasting & (stopped | (left - (doubled[a] | doubled[b] | doubled[c] | doubled[d])));
                *bits = *bits ^ *lasting;
            }
            stopped = refuted;
            unfinished = rounds.going | (rounds.refuted - refuted);
            if unfinished == Bits::NONE {
                break;
            }
        }
        // What is still under way may come to anything in the next round.
        rounds.going.for_each(|bit| {
            if let Some(round) = refuted_in.get_mut(rounds.first + bit) {
                *round = Some(LONGEST as u16 + 1);
            }
        });
        lasting[..rounds.candidates.len()].iter_mut().for_each(|lasting| *lasting = *lasting - unfinished);
        let [a, b, c, d] = planes;
        for ((((a, b), c), d), &never) in a.iter_mut().zip(b).zip(c).zip(d).zip(&*lasting) {
            *a = (*a ^ *b ^ *c ^ *d) | never;
            *b = (*b ^ *c ^ *d) | never;
            *c = (*c ^ *d) | never;
            *d |= never;
        }
    }

    #[inline(always)]
    fn write_rows(&mut self, supposed: std::ops::Range<usize>) {
        for plane in &mut self.planes {
            for block in plane.as_chunks_mut().0 {
                Bits::transpose_words(block);
            }
        }
        for (bit, supposed) in supposed.enumerate() {
            let row = &mut self.rows[supposed * self.width..][..self.width];
            for (block, counts) in row.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                let mut sums = [0u64; 8];
                for plane in self.planes.iter().rev() {
                    let bytes = plane[64 * block + bit % 64].word(bit / 64).to_le_bytes();
                    for (sum, byte) in sums.iter_mut().zip(bytes) {
                        *sum = 2 * *sum + SPREAD[usize::from(byte)];
                    }
                }
                for (counts, sum) in counts.as_chunks_mut().0.iter_mut().zip(sums) {
                    // Only the count for never carries into its byte's upper half, and then fills that.
                    let never = (sum + EACH_BYTE) & (EACH_BYTE << 4);
                    *counts = (sum | (never * 0xf)).to_le_bytes();
                }
            }
        }
    }
}
