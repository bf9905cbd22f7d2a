//! Many puzzles at once, one in each bit of a vector.
//!
//! ```text
//!                  lane 0 1 2 …
//! plane   0   digit 1, r1c1   1 0 1      A plane is one vector: one fact about every puzzle.
//!         1   digit 1, r1c2   0 0 1
//!         …                              A lane read downwards is a `Packed` puzzle. Transposing turns
//!       728   digit 9, r9c9   1 1 0      one form into the other, for about the price of a sweep of
//!       729   open, r1c1      1 0 1      singles. So puzzles can wait in queues until a technique has
//!         …                              enough of them to fill its lanes.
//!       810   two flags and a tag
//! ```
//!
//! The planes mean what the boards of a [`Position`](super::grid::Position) mean.

#![allow(clippy::needless_range_loop, reason = "kernels index several arrays of planes alike")]

mod branch;
mod givens;
mod houses;
mod interactions;
mod matrix;
mod packed;
mod removals;
mod row_sets;
mod singles;
mod transpose;
mod twins;
mod wings;
mod x_chain;

pub(crate) use interactions::Interaction;
pub(crate) use matrix::{Matrices, SetSearch};
pub(crate) use packed::{CandidateBit, Packed};
use removals::Removals;
pub(crate) use singles::Survey;
use transpose::place;
pub(crate) use x_chain::X_CHAIN_CELLS;

use super::grid::Cells;
use super::simd::Vector;
use packed::{FLAGS, WORDS};

/// One plane for each cell.
type CellPlanes<V> = [V; 81];

pub(crate) struct Lanes<V> {
    /// The planes, or after [`Self::pack`] the packed puzzles, word by word.
    planes: Box<[V; WORDS * 64]>,
    /// The cells with one digit, as of the last survey.
    lone: Box<CellPlanes<V>>,
    /// What the sweep under way will remove. Empty between sweeps.
    removals: Removals<V>,
    /// Room for a kernel's own use.
    scratch: Box<[V; 384]>,
}

// What moves single puzzles stays out of line. Inlined into a kernel it would be compiled to gather and scatter
// instructions, which are slower than plain moves on many CPUs.
impl<V: Vector> Lanes<V> {
    pub(crate) fn new() -> Self {
        Self { planes: zeroed(), lone: zeroed(), removals: Removals::new(), scratch: zeroed() }
    }

    /// Moves as many puzzles as fit from the end of `queue` into the planes. Returns their lanes.
    #[inline(never)]
    pub(crate) fn load(&mut self, queue: &mut Vec<Packed>) -> V {
        let rest = queue.len().saturating_sub(V::LANES);
        for (lane, packed) in queue[rest..].iter().enumerate() {
            self.write(lane, packed);
        }
        let loaded = V::first(queue.len() - rest);
        queue.truncate(rest);
        self.unpack();
        loaded
    }

    /// Puts at most [`Vector::LANES`] sets of spots on the first board, and leaves the other planes in disorder.
    /// Returns their lanes.
    #[inline(always)]
    pub(crate) fn load_board(&mut self, boards: impl Iterator<Item = Cells>) -> V {
        self.planes[..128].fill(V::NONE);
        let (words, mut count) = (V::words_mut(&mut self.planes[..128]), 0);
        for (lane, Cells(spots)) in boards.enumerate() {
            words[place::<V>(0, lane)] = spots as u64;
            words[place::<V>(1, lane)] = (spots >> 64) as u64;
            count += 1;
        }
        transpose::to_planes(&mut self.planes[..128]);
        V::first(count)
    }

    /// Turns planes into packed puzzles.
    pub(crate) fn pack(&mut self) {
        transpose::to_words(&mut self.planes[..]);
    }

    /// Turns packed puzzles into planes.
    pub(crate) fn unpack(&mut self) {
        transpose::to_planes(&mut self.planes[..]);
    }

    /// A lane's puzzle, while they are packed.
    #[inline(never)]
    pub(crate) fn get(&self, lane: usize) -> Packed {
        self.read(lane)
    }

    #[inline(always)]
    fn read(&self, lane: usize) -> Packed {
        let words = V::words(&self.planes[..]);
        Packed(std::array::from_fn(|word| words[place::<V>(word, lane)]))
    }

    /// Replaces a lane's puzzle, while they are packed.
    #[inline(never)]
    pub(crate) fn set(&mut self, lane: usize, packed: &Packed) {
        self.write(lane, packed);
    }

    #[inline(always)]
    fn write(&mut self, lane: usize, packed: &Packed) {
        let words = V::words_mut(&mut self.planes[..]);
        for word in 0..WORDS {
            words[place::<V>(word, lane)] = packed.0[word];
        }
    }

    /// Appends the puzzles of `lanes` to `queue`, while they are packed.
    #[inline(never)]
    pub(crate) fn unload(&self, lanes: V, queue: &mut Vec<Packed>) {
        for lane in lanes.lanes() {
            queue.push(self.read(lane));
        }
    }

    /// A lane's flags, while the puzzles are packed.
    #[inline(always)]
    pub(crate) fn flags_of(&self, lane: usize) -> [bool; 2] {
        self.read(lane).flags()
    }

    /// The planes of the two flags that travel with each puzzle.
    #[inline(always)]
    pub(crate) fn flags(&mut self) -> &mut [V; 2] {
        self.planes[FLAGS..].first_chunk_mut().expect("the flags lie within the planes")
    }
}

/// The nine digits' boards, and the board of open cells.
#[inline(always)]
fn boards<V>(planes: &mut [V; WORDS * 64]) -> (&mut [CellPlanes<V>; 9], &mut CellPlanes<V>) {
    let (digits, rest) = planes.as_chunks_mut().0.split_first_chunk_mut().expect("ten boards fit");
    (digits, &mut rest[0])
}

/// Built on the heap, as wide planes would strain a thread's stack.
fn zeroed<V: Vector, const N: usize>() -> Box<[V; N]> {
    vec![V::NONE; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
