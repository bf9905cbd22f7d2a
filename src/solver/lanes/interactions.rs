//! Pointing and claiming.
//!
//! A placed digit is alone in its houses, so it can stand in as a spot: it never has anything to remove.

use super::houses::{Triads, several, thrice};
use super::{Lanes, boards};
use crate::solver::simd::{Vector, vectorized};

impl<V: Vector> Lanes<V> {
    /// Sweeps either or both in `lanes`. Returns where that fired.
    pub(crate) fn sweep_interactions<const POINTING: bool, const CLAIMING: bool>(&mut self, lanes: V) -> V {
        vectorized!(V, || {
            let pointing = lanes & V::all_if(POINTING);
            let claiming = lanes & V::all_if(CLAIMING);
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
    let mut points = [V::NONE; 3];
    let mut claims = [V::NONE; 3];
    thrice!(index => {
        points[index] = pointing & !several(spots[index]);
        claims[index] = claiming & !several([spots[0][index], spots[1][index], spots[2][index]]);
    });
    let mut pointed = spots;
    let mut claimed = spots;
    let mut struck = spots;
    thrice!(block, line => {
        pointed[block][line] &= points[block];
        claimed[block][line] &= claims[line];
    });
    thrice!(block, line => {
        let mut strike = pointed[(block + 1) % 3][line] | pointed[(block + 2) % 3][line];
        strike |= claimed[block][(line + 1) % 3] | claimed[block][(line + 2) % 3];
        *fired |= strike & spots[block][line];
        struck[block][line] = strike;
    });
    struck
}
