//! The spots that a pattern within one digit's board can remove.
//!
//! A *template* puts the digit once in every house. Fish and X-chains argue only from that, so they remove only
//! *strays*: spots that are in no template. Few boards have any.
//!
//! In a band, a template takes one column of each stack. That is a *choice*, and there are 27.

use super::CellPlanes;
use super::houses::thrice;
use crate::solver::simd::{Vector, vectorized};

/// By a column of each stack.
type Choices<V> = [[[V; 3]; 3]; 3];
/// By row, stack and column.
type Band<V> = [[[V; 3]; 3]; 3];

/// Writes the strays of a board, and returns the lanes that have any.
pub(super) fn find_strays<V: Vector>(board: &CellPlanes<V>, strays: &mut CellPlanes<V>) -> V {
    vectorized!(V, || {
        let bands: &[Band<V>] = board.as_chunks().0.as_chunks().0.as_chunks().0;
        let strays: &mut [Band<V>] = strays.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
        let mut fitting = [[[[V::NONE; 3]; 3]; 3]; 3];
        for (spots, fitting) in bands.iter().zip(&mut fitting) {
            thrice!(b, c => {
                let rest = fitting_beside(spots, b, c);
                thrice!(a, row => { fitting[a][b][c] |= spots[row][0][a] & rest[row] });
            });
        }
        let mut any = V::NONE;
        for band in 0..3 {
            let spots = &bands[band];
            let mut kept = [[[V::NONE; 3]; 3]; 3];
            let others = [&fitting[(band + 1) % 3], &fitting[(band + 2) % 3]];
            thrice!(b, c => {
                let rest = fitting_beside(spots, b, c);
                let mut taking_row = [V::NONE; 3];
                thrice!(a => {
                    let open = can_complete(others, [a, b, c]);
                    thrice!(row => {
                        kept[row][0][a] |= open & rest[row];
                        taking_row[row] |= open & spots[row][0][a];
                    });
                });
                thrice!(row => {
                    let next = (row + 1) % 3;
                    let last = (row + 2) % 3;
                    kept[row][1][b] |= (taking_row[next] & spots[last][2][c]) | (taking_row[last] & spots[next][2][c]);
                    kept[row][2][c] |= (taking_row[next] & spots[last][1][b]) | (taking_row[last] & spots[next][1][b]);
                });
            });
            thrice!(row, stack, column => {
                let stray = spots[row][stack][column] & !kept[row][stack][column];
                strays[band][row][stack][column] = stray;
                any |= stray;
            });
        }
        any
    })
}

/// For each row: whether the other two rows fit column `b` of the second stack and `c` of the third.
#[inline(always)]
fn fitting_beside<V: Vector>(spots: &Band<V>, b: usize, c: usize) -> [V; 3] {
    let mut fitting = [V::NONE; 3];
    thrice!(row => {
        let next = &spots[(row + 1) % 3];
        let last = &spots[(row + 2) % 3];
        fitting[row] = (next[1][b] & last[2][c]) | (last[1][b] & next[2][c]);
    });
    fitting
}

/// Whether the other two bands can share out the columns that a choice leaves.
#[inline(always)]
fn can_complete<V: Vector>([first, second]: [&Choices<V>; 2], [a, b, c]: [usize; 3]) -> V {
    let mut possible = V::NONE;
    for way in 0..8 {
        let [x, y, z] = [1 + way / 4, 1 + way / 2 % 2, 1 + way % 2];
        possible |= first[(a + x) % 3][(b + y) % 3][(c + z) % 3]
            & second[(a + 2 * x) % 3][(b + 2 * y) % 3][(c + 2 * z) % 3];
    }
    possible
}
