//! Transposes 64 × 64 bits in every word of a vector at once.

use crate::solver::simd::Vector;

/// Transposes each run of 64 vectors. The six exchange steps go in two passes over eight vectors at a time, which
/// fit in registers.
pub(super) fn blocks<V: Vector>(vectors: &mut [V]) {
    V::vectorized(
        #[inline(always)]
        || {
            for block in vectors.as_chunks_mut::<64>().0 {
                for first in 0..8 {
                    exchange::<V, 1>(block, 8 * first);
                }
                for first in 0..8 {
                    exchange::<V, 8>(block, first);
                }
            }
        },
    );
}

/// The three steps among the eight vectors that lie `STRIDE` apart.
#[inline(always)]
fn exchange<V: Vector, const STRIDE: usize>(block: &mut [V; 64], first: usize) {
    let mut rows = [V::NONE; 8];
    for row in 0..8 {
        rows[row] = block[first + row * STRIDE];
    }
    step(&mut rows, 1, STRIDE);
    step(&mut rows, 2, STRIDE);
    step(&mut rows, 4, STRIDE);
    for row in 0..8 {
        block[first + row * STRIDE] = rows[row];
    }
}

#[inline(always)]
fn step<V: Vector>(rows: &mut [V; 8], distance: usize, stride: usize) {
    let bits = (distance * stride) as u32;
    // Runs of `bits` ones and zeros by turns.
    let low = V::splat(u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let row = pair / distance * 2 * distance + pair % distance;
        let (upper, lower) = (rows[row], rows[row + distance]);
        rows[row] = low.select(upper, lower.shift_left(bits));
        rows[row + distance] = low.select(upper.shift_right(bits), lower);
    }
}
