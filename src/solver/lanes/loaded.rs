//! Lanes that hold puzzles, as planes or as words, and the ways in and out.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::packed::{NO_X_CHAIN, USED, WORDS};
use super::transpose::{self, place};
use super::{Lanes, Packed, Tag, UsedSingles};
use crate::solver::simd::Vector;

/// Puzzles with tags of type `T`, for kernels to sweep.
pub(crate) struct InPlanes<'a, V, T>(&'a mut Lanes<V>, PhantomData<T>);

/// The same, packed, so that single puzzles can come and go.
pub(crate) struct InWords<'a, V, T>(&'a mut Lanes<V>, PhantomData<T>);

impl<V: Vector> Lanes<V> {
    /// Moves as many puzzles as fit from the end of `queue` into the planes. Also returns their lanes.
    #[inline(always)]
    pub(crate) fn load<T: Tag>(&mut self, queue: &mut Vec<Packed<T>>) -> (InPlanes<'_, V, T>, V) {
        let loaded = self.write_last(queue);
        (self.vacant().unpack(), loaded)
    }

    /// Lanes to fill one by one. What a lane holds until then means nothing.
    #[inline(always)]
    pub(crate) fn vacant<T: Tag>(&mut self) -> InWords<'_, V, T> {
        InWords(self, PhantomData)
    }
}

impl<'a, V: Vector, T: Tag> InPlanes<'a, V, T> {
    /// For planes that were written as such.
    #[inline(always)]
    pub(super) fn new(lanes: &'a mut Lanes<V>) -> Self {
        Self(lanes, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn pack(self) -> InWords<'a, V, T> {
        transpose::to_words(&mut self.0.planes[..]);
        InWords(self.0, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn used_singles(&self) -> UsedSingles<V> {
        UsedSingles { naked: self.0.planes[USED], hidden: self.0.planes[USED + 1] }
    }

    #[inline(always)]
    pub(crate) fn set_used_singles(&mut self, used: UsedSingles<V>) {
        (self.0.planes[USED], self.0.planes[USED + 1]) = (used.naked, used.hidden);
    }

    /// For puzzles that may have changed.
    #[inline(always)]
    pub(crate) fn forget_x_chains(&mut self) {
        self.0.planes[NO_X_CHAIN] = V::NONE;
    }
}

impl<V, T> Deref for InPlanes<'_, V, T> {
    type Target = Lanes<V>;

    #[inline(always)]
    fn deref(&self) -> &Lanes<V> {
        self.0
    }
}

impl<V, T> DerefMut for InPlanes<'_, V, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Lanes<V> {
        self.0
    }
}

impl<'a, V: Vector, T: Tag> InWords<'a, V, T> {
    #[inline(always)]
    pub(crate) fn unpack(self) -> InPlanes<'a, V, T> {
        transpose::to_planes(&mut self.0.planes[..]);
        InPlanes::new(self.0)
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Packed<T> {
        self.0.read_one(lane)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, packed: &Packed<T>) {
        self.0.write_one(lane, packed);
    }

    /// Appends the puzzles of `lanes` to `queue`.
    #[inline(always)]
    pub(crate) fn unload(&self, lanes: V, queue: &mut Vec<Packed<T>>) {
        self.0.read_each(lanes, queue);
    }

    /// Reads only the word that has them.
    #[inline(always)]
    pub(crate) fn used_singles(&self, lane: usize) -> UsedSingles<bool> {
        self.0.read::<T>(lane).used_singles()
    }
}

// What moves single puzzles stays out of line. Inlined into a kernel it would be compiled to gather and scatter
// instructions, which are slower than plain moves on many CPUs.
impl<V: Vector> Lanes<V> {
    #[inline(never)]
    fn read_one<T: Tag>(&self, lane: usize) -> Packed<T> {
        self.read(lane)
    }

    #[inline(never)]
    fn read_each<T: Tag>(&self, lanes: V, queue: &mut Vec<Packed<T>>) {
        for lane in lanes.lanes() {
            queue.push(self.read(lane));
        }
    }

    #[inline(never)]
    fn write_one<T: Tag>(&mut self, lane: usize, packed: &Packed<T>) {
        self.write(lane, packed);
    }

    #[inline(never)]
    fn write_last<T: Tag>(&mut self, queue: &mut Vec<Packed<T>>) -> V {
        let rest = queue.len().saturating_sub(V::LANES);
        for (lane, packed) in queue[rest..].iter().enumerate() {
            self.write(lane, packed);
        }
        let loaded = V::first(queue.len() - rest);
        queue.truncate(rest);
        loaded
    }

    #[inline(always)]
    fn read<T: Tag>(&self, lane: usize) -> Packed<T> {
        let words = V::words(&self.planes[..]);
        let mut own = [0; WORDS];
        for word in 0..WORDS {
            own[word] = words[place::<V>(word, lane)];
        }
        Packed::from_words(own)
    }

    #[inline(always)]
    fn write<T: Tag>(&mut self, lane: usize, packed: &Packed<T>) {
        let words = V::words_mut(&mut self.planes[..]);
        for word in 0..WORDS {
            words[place::<V>(word, lane)] = packed.0[word];
        }
    }
}
