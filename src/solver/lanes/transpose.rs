//! Transposes 64 × 64 bits in every word of a vector at once.
//!
//! Each run of 64 vectors is a block, and holds one word of every lane. The six exchange steps go in two passes
//! over eight vectors at a time, which fit in registers.
//!
//! Blocks lie a power of two apart, so a lane's words would all fall into one set of the cache and evict each
//! other. Each block's lanes are therefore turned by a further eighth, which costs nothing.

use crate::solver::simd::{Vector, vectorized};

/// Where a lane has its word of a block, among the words of all blocks.
#[inline(always)]
pub(super) fn place<V: Vector>(block: usize, lane: usize) -> usize {
    block * V::LANES + (lane + block * V::LANES / 8) % V::LANES
}

/// From a bit of every lane in each vector to whole words of lanes.
pub(super) fn to_words<V: Vector>(vectors: &mut [V]) {
    vectorized!(V, || {
        for (turn, block) in vectors.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            for first in 0..8 {
                exchange::<V, 1>(block, 8 * first, 0, 0);
            }
            for first in 0..8 {
                exchange::<V, 8>(block, first, 0, turn);
            }
        }
    });
}

/// The way back.
pub(super) fn to_planes<V: Vector>(vectors: &mut [V]) {
    vectorized!(V, || {
        for (turn, block) in vectors.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            for first in 0..8 {
                exchange::<V, 8>(block, first, turn, 0);
            }
            for first in 0..8 {
                exchange::<V, 1>(block, 8 * first, 0, 0);
            }
        }
    });
}

/// The three steps among the eight vectors that lie `STRIDE` apart, read and written with a turn each.
#[inline(always)]
fn exchange<V: Vector, const STRIDE: usize>(
    block: &mut [V; 64],
    first: usize,
    turn_in: usize,
    turn_out: usize,
) {
    let mut rows = [V::NONE; 8];
    for row in 0..8 {
        rows[row] = block[first + (row + turn_in) % 8 * STRIDE];
    }
    step(&mut rows, 1, STRIDE);
    step(&mut rows, 2, STRIDE);
    step(&mut rows, 4, STRIDE);
    for row in 0..8 {
        block[first + (row + turn_out) % 8 * STRIDE] = rows[row];
    }
}

#[inline(always)]
fn step<V: Vector>(rows: &mut [V; 8], distance: usize, stride: usize) {
    for pair in 0..4 {
        let row = pair / distance * 2 * distance + pair % distance;
        [rows[row], rows[row + distance]] =
            V::exchange(rows[row], rows[row + distance], (distance * stride) as u32);
    }
}
