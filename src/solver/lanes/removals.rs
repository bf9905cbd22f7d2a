//! What a sweep will remove, kept apart until all its instances are found.

use super::{Lanes, zeroed};
use crate::solver::simd::{Vector, vectorized};

pub(super) struct Removals<V> {
    planes: Box<[V; 729]>,
    /// A bit for each plane that may not be empty. Rare techniques touch few.
    touched: [u64; 12],
}

impl<V: Vector> Removals<V> {
    pub(super) fn new() -> Self {
        Self { planes: zeroed(), touched: [0; 12] }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, plane: usize, lanes: V) {
        self.planes[plane] |= lanes;
        self.touched[plane / 64] |= 1 << (plane % 64);
    }
}

impl<V: Vector> Lanes<V> {
    /// Makes the removals that were found. Returns the lanes that had any.
    pub(crate) fn apply(&mut self) -> V {
        vectorized!(V, || {
            let mut fired = V::NONE;
            for (index, touched) in self.removals.touched.iter_mut().enumerate() {
                while *touched != 0 {
                    let plane = index * 64 + touched.trailing_zeros() as usize;
                    let lanes = std::mem::replace(&mut self.removals.planes[plane], V::NONE);
                    self.planes[plane] &= !lanes;
                    fired |= lanes;
                    *touched &= *touched - 1;
                }
            }
            fired
        })
    }
}
