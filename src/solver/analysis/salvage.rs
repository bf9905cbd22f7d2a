//! Keeps what a slow analysis had finished when its batch ran out of time, since the batch then comes again in pieces.

use std::collections::HashMap;

use crate::solver::allowance::Stopped;
use crate::solver::grid::Puzzle;

pub(crate) struct Salvage<T>(HashMap<Puzzle, T>);

impl<T> Default for Salvage<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Copy> Salvage<T> {
    /// Replaces `values` by the value of each slot. It must depend on the puzzle alone.
    pub(crate) fn fill(
        &mut self,
        values: &mut Vec<T>,
        puzzles: &[Puzzle],
        mut value_of: impl FnMut(usize) -> Result<T, Stopped>,
    ) -> Result<(), Stopped> {
        values.clear();
        for (slot, puzzle) in puzzles.iter().enumerate() {
            match self.0.get(puzzle).map_or_else(|| value_of(slot), |&value| Ok(value)) {
                Ok(value) => values.push(value),
                Err(stopped) => {
                    self.0 = puzzles.iter().cloned().zip(values.drain(..)).collect();
                    return Err(stopped);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_puzzle_is_not_worked_on_again() {
        let puzzles = Vec::from_iter((0..4).map(Puzzle::random_minimal));
        let mut salvage = Salvage::default();
        let mut values = Vec::new();
        let up_to_two = |slot| if slot < 2 { Ok(slot) } else { Err(Stopped::OutOfTime) };
        assert!(salvage.fill(&mut values, &puzzles, up_to_two).is_err());
        salvage.fill(&mut values, &puzzles[1..], |slot| Ok(10 + slot)).unwrap();
        assert_eq!(values, [1, 11, 12]);
    }
}
