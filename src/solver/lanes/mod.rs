//! Many puzzles at once, one in each bit of a vector.
//!
//! The same bits lie in memory in one of two ways, and each way is a type. As [`InPlanes`], a vector is a plane:
//! one fact about every puzzle, for kernels to sweep. As [`InWords`], each lane is a [`Packed`] of 13 words,
//! which can be read, replaced or put in a queue.
//!
//! ```text
//!                     lane 0 1 2 …                      bit 0           729     810    813   832
//! plane   0  digit 1, r1c1 1 0 1                           ┌───────────┬───────┬──────┬─────┐
//!         1  digit 1, r1c2 0 0 1      ── pack ──▶   lane 0 │ 1 0  …  1 │ 1  …  │ 1 0  │  …  │
//!         …                                         lane 1 │ 0 0  …  1 │ 0  …  │ 1 1  │  …  │
//!       728  digit 9, r9c9 1 1 0      ◀─ unpack ─   lane 2 │ 1 1  …  0 │ 1  …  │ 0 0  │  …  │
//!       729  open, r1c1    1 0 1                           └───────────┴───────┴──────┴─────┘
//!         …                                                 nine digits' open    notes  tag
//!       810  used naked    1 1 0                            boards       cells
//!       811  used hidden   0 1 0
//!       812  no X-chain    0 0 1
//!       813  tag
//!         …
//! ```
//!
//! The transposition costs about as much as a sweep of singles. So puzzles can wait in queues until a technique
//! has enough of them to fill its lanes. The boards mean what those of a [`Position`](super::grid::Position)
//! mean, and the type of the [`Tag`] tells what the lane holds:
//!
//! | Tag           | The lane holds            | Its bits tell                          |
//! | ------------- | ------------------------- | -------------------------------------- |
//! | [`Slot`]      | a puzzle of the batch     | where its outcome goes                 |
//! | `Supposition` | a copy made for a trial   | the original, and the candidate to try |
//! | [`Guess`]     | a node of a search tree   | the candidate to branch on             |

#![allow(clippy::needless_range_loop, reason = "kernels index several arrays of planes alike")]

mod any_sets;
mod branch;
#[cfg(feature = "jobs")]
mod candidate_set;
mod givens;
mod houses;
mod interactions;
mod loaded;
mod matrix;
mod packed;
mod removals;
mod rounds;
mod singles;
mod smallest_sets;
mod templates;
mod transpose;
mod turbots;
mod wings;

pub(crate) use branch::Guess;
#[cfg(feature = "jobs")]
pub(crate) use candidate_set::CandidateSet;
pub(crate) use loaded::{InPlanes, InWords};
pub(crate) use matrix::SetSearch;
pub(crate) use packed::{CandidateBit, Packed, Slot, TAGS, Tag, UsedSingles, X_CHAIN_CELLS};
use removals::Removals;
pub(crate) use rounds::{Rounds, Standing};
use singles::Crowds;
pub(crate) use singles::Survey;
use turbots::Turbots;

use super::simd::Vector;
use packed::WORDS;

/// One plane for each cell.
type CellPlanes<V> = [V; 81];

/// The memory of one load, and the kernels that work on it.
pub(crate) struct Lanes<V> {
    /// The planes, or after [`InPlanes::pack`] the packed puzzles, word by word.
    planes: Box<[V; WORDS * 64]>,
    crowds: Crowds<V>,
    /// What the sweep under way will remove. Empty between sweeps.
    removals: Removals<V>,
    /// What [`Self::find_turbots`] last found.
    turbots: Turbots<V>,
    /// Room for a kernel's own use.
    scratch: Box<[V; 81 * 8]>,
}

impl<V: Vector> Lanes<V> {
    pub(crate) fn new() -> Self {
        Self {
            planes: zeroed(),
            crowds: Crowds::new(),
            removals: Removals::new(),
            turbots: Turbots::new(),
            scratch: zeroed(),
        }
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
