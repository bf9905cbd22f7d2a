//! From puzzles straight to planes: four bits a cell are transposed, and decoded in the lanes.

use super::packed::{TAG, USED};
use super::transpose::place;
use super::{InPlanes, Lanes, Packed, Slot, Survey, boards, transpose};
use crate::solver::grid::{Position, Puzzle};
use crate::solver::simd::{Vector, vectorized};

impl<V: Vector> Lanes<V> {
    /// Loads at most [`Vector::LANES`] puzzles, with slots from `first_slot` up, and places their givens.
    /// Pencil marks go to `queue` instead. Also returns the lanes in use, and their survey.
    pub(crate) fn load_puzzles(
        &mut self,
        puzzles: &[Puzzle],
        first_slot: usize,
        queue: &mut Vec<Packed<Slot>>,
    ) -> (InPlanes<'_, V, Slot>, V, Survey<V>) {
        let (live, survey) = vectorized!(V, || {
            let mut queued = V::NONE;
            let words = V::words_mut(&mut self.scratch[..]);
            for (lane, puzzle) in puzzles.iter().enumerate().take(V::LANES) {
                let slot = first_slot + lane;
                let Some(cells) = puzzle.cells() else {
                    queue.push(Packed::new(&Position::new(puzzle), Slot(slot)));
                    queued.insert(lane);
                    continue;
                };
                // A word takes 16 cells: eight in the low halves of its bytes, eight in the high halves.
                let eights = cells.as_chunks().0;
                for word in 0..5 {
                    let low = u64::from_le_bytes(eights[2 * word]);
                    let high = u64::from_le_bytes(eights[2 * word + 1]);
                    words[place::<V>(word, lane)] = low | high << 4;
                }
                words[place::<V>(5, lane)] = u64::from(cells[80]) | (slot as u64) << (TAG % 64);
            }
            transpose::to_planes(&mut self.scratch[..6 * 64]);
            self.decode();
            (V::first(puzzles.len()) & !queued, self.place_singles(V::ALL, V::NONE))
        });
        (InPlanes::new(self), live, survey)
    }

    /// Makes each given a naked single.
    #[inline(always)]
    fn decode(&mut self) {
        self.planes[USED..].copy_from_slice(&self.scratch[5 * 64 + USED % 64..6 * 64]);
        let (boards, open) = boards(&mut self.planes);
        for cell in 0..81 {
            let bits = &self.scratch[cell / 16 * 64 + cell % 8 * 8 + cell % 16 / 8 * 4..][..4];
            let given = bits[0] | bits[1] | bits[2] | bits[3];
            for digit in 0..9 {
                let mut matches = V::ALL;
                for bit in 0..4 {
                    matches &= if (digit + 1) >> bit & 1 == 1 { bits[bit] } else { !bits[bit] };
                }
                boards[digit][cell] = matches | !given;
            }
            (self.crowds.cells[cell], open[cell]) = (!given, V::ALL);
        }
    }
}
