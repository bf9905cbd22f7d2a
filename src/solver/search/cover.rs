//! A position as an exact-cover problem, where a cell and a digit's spots in a house are the same kind of thing.
//!
//! Each of 324 *needs* must be met exactly once: 81 cells need a digit, and 27 houses need each of 9 digits.
//! Each of 729 *choices*, a digit in a cell, meets four needs.

use crate::solver::grid::{Cell, Cells, Position};

pub(super) const NEEDS: usize = 324;

/// `9 * cell + digit`.
pub(super) type Choice = u16;

/// A need that no choice is left to meet.
pub(super) struct Unmet(pub usize);

/// For each choice, its four needs with its bit in each.
static NEEDS_MET: [[(u16, u16); 4]; 729] = {
    let mut needs = [[(0, 0); 4]; 729];
    let mut choice = 0;
    while choice < 729 {
        let cell = Cell::new(choice / 9);
        let digit = choice % 9;
        let places = [cell.column(), cell.row(), cell.row() % 3 * 3 + cell.column() % 3];
        needs[choice][3] = (cell.index() as u16, 1 << digit);
        let mut kind = 0;
        while kind < 3 {
            needs[choice][kind] = ((81 + 9 * cell.houses()[kind].index() + digit) as u16, 1 << places[kind]);
            kind += 1;
        }
        choice += 1;
    }
    needs
};

/// For each need, the choice behind each bit.
static CHOICES: [[Choice; 9]; NEEDS] = {
    let mut choices = [[0; 9]; NEEDS];
    let mut index = 0;
    while index < 729 * 4 {
        let (need, bit) = NEEDS_MET[index / 4][index % 4];
        choices[need as usize][bit.trailing_zeros() as usize] = (index / 4) as Choice;
        index += 1;
    }
    choices
};

/// For each need, a bit for each choice that is left. Between calls, every forced choice has been made.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cover([u16; NEEDS]);

/// Forced choices whose rivals have yet to be struck. Scratch space, kept to save allocations.
pub(super) type Forced = Vec<Choice>;

impl Cover {
    /// `position` must be free of contradictions.
    pub(super) fn new(position: &Position, forced: &mut Forced) -> Result<Self, Unmet> {
        let mut cover = Self([0; NEEDS]);
        for (digit, &board) in position.boards.iter().enumerate() {
            for cell in board {
                for (need, bit) in NEEDS_MET[9 * cell.index() + digit] {
                    cover.0[usize::from(need)] |= bit;
                }
            }
        }
        forced.clear();
        let lone = (0..NEEDS).filter(|&need| is_single(cover.0[need]));
        forced.extend(lone.map(|need| cover.first_choice(need)));
        cover.propagate(forced).map(|()| cover)
    }

    /// The needs that have several choices, with their number.
    pub(super) fn undecided(&self) -> impl Iterator<Item = (usize, u32)> {
        let several = self.0.iter().enumerate().filter(|&(_, &left)| !is_single(left));
        several.map(|(need, left)| (need, left.count_ones()))
    }

    pub(super) fn first_choice(&self, need: usize) -> Choice {
        CHOICES[need][self.0[need].trailing_zeros() as usize]
    }

    pub(super) fn take(&mut self, choice: Choice, forced: &mut Forced) -> Result<(), Unmet> {
        forced.clear();
        forced.push(choice);
        self.propagate(forced)
    }

    pub(super) fn reject(&mut self, choice: Choice, forced: &mut Forced) -> Result<(), Unmet> {
        forced.clear();
        self.strike(choice, forced)?;
        self.propagate(forced)
    }

    /// The full grid, once no need is undecided.
    pub(super) fn solution(&self) -> Position {
        let mut boards = [Cells::NONE; 9];
        for cell in Cell::all() {
            boards[self.0[cell.index()].trailing_zeros() as usize] |= cell.alone();
        }
        Position { boards, open: Cells::NONE }
    }

    fn propagate(&mut self, forced: &mut Forced) -> Result<(), Unmet> {
        while let Some(choice) = forced.pop() {
            for (need, bit) in NEEDS_MET[usize::from(choice)] {
                let mut rivals = self.0[usize::from(need)] & !bit;
                while rivals != 0 {
                    self.strike(CHOICES[usize::from(need)][rivals.trailing_zeros() as usize], forced)?;
                    rivals &= rivals - 1;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn strike(&mut self, choice: Choice, forced: &mut Forced) -> Result<(), Unmet> {
        for (need, bit) in NEEDS_MET[usize::from(choice)] {
            let need = usize::from(need);
            self.0[need] &= !bit;
            match self.0[need] {
                0 => return Err(Unmet(need)),
                left if is_single(left) => forced.push(self.first_choice(need)),
                _ => {}
            }
        }
        Ok(())
    }
}

/// For a set that is not empty.
fn is_single(bits: u16) -> bool {
    bits & bits.wrapping_sub(1) == 0
}
