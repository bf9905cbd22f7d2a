//! Pointing and claiming.
//!
//! A placed digit is alone in its houses, so it can stand in as a spot: it never has anything to remove.

use super::houses::{Triads, several, thrice};
use super::{Lanes, boards};
use crate::solver::simd::{Vector, vectorized};

impl<V: Vector> Lanes<V> {
    /// Sweeps pointing in the lanes of `pointing`, and claiming in those of `claiming`. Returns where that fired.
    pub(crate) fn sweep_interactions(&mut self, pointing: V, claiming: V) -> V {
        vectorized!(V, || {
            let mut fired = V::NONE;
            for board in boards(&mut self.planes).0 {
                let spots = Triads::occupied(board);
                let mut struck = Triads::all(V::NONE);
                thrice!(chute => {
                    let band = strike_in_chute(spots.across[chute], pointing, claiming, &mut fired);
                    let stack = [spots.down[0][chute], spots.down[1][chute], spots.down[2][chute]];
                    let stack = strike_in_chute(stack, pointing, claiming, &mut fired);
                    struck.across[chute] = band;
                    thrice!(block => { struck.down[block][chute] = stack[block] });
                });
                struck.strike(board);
            }
            fired
        })
    }
}

/// The triads to strike in a band or a stack, given as `spots[box][line]`.
#[inline(always)]
fn strike_in_chute<V: Vector>(spots: [[V; 3]; 3], pointing: V, claiming: V, fired: &mut V) -> [[V; 3]; 3] {
    let (mut points, mut claims) = ([V::NONE; 3], [V::NONE; 3]);
    thrice!(index => {
        points[index] = pointing & !several(spots[index]);
        claims[index] = claiming & !several([spots[0][index], spots[1][index], spots[2][index]]);
    });
    let mut struck = [[V::NONE; 3]; 3];
    thrice!(block, line => {
        let (blocks, lines) = ([(block + 1) % 3, (block + 2) % 3], [(line + 1) % 3, (line + 2) % 3]);
        let mut strike = points[blocks[0]] & spots[blocks[0]][line];
        strike |= points[blocks[1]] & spots[blocks[1]][line];
        strike |= claims[lines[0]] & spots[block][lines[0]];
        strike |= claims[lines[1]] & spots[block][lines[1]];
        *fired |= strike & spots[block][line];
        struck[block][line] = strike;
    });
    struck
}
