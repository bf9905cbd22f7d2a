//! Puzzles as rows of numbers: one number for each cell, or nine in one-hot encoding.

use std::array;

use super::cause::{Cause, Reading};
use super::cells::CELLS;
use crate::solver::Puzzle;

/// Takes the place of a number that does not fit a byte, or is not whole.
pub(in crate::input) const NO_NUMBER: u8 = u8::MAX;

/// The number as a byte, or [`NO_NUMBER`].
pub(in crate::input) fn whole(number: f64) -> u8 {
    if f64::from(number as u8) == number { number as u8 } else { NO_NUMBER }
}

/// The digit of each cell, 0 for a blank, and more than 9 for a cell that is neither.
#[inline]
fn cells_of(numbers: &[u8], offset: u8) -> Result<[u8; CELLS], Cause> {
    if let Ok(cells) = <[u8; CELLS]>::try_from(numbers) {
        return Ok(cells.map(|number| number.wrapping_sub(offset)));
    }
    let hot_digit = |nine: &[u8]| match nine.iter().map(|&number| u32::from(number)).sum() {
        0 | 1 => (1..).zip(nine).map(|(digit, number)| digit * number).sum(),
        _ => NO_NUMBER,
    };
    (numbers.len() == 9 * CELLS)
        .then(|| array::from_fn(|cell| hot_digit(&numbers[9 * cell..][..9])))
        .ok_or(Cause::Values(numbers.len()))
}

#[inline]
pub(in crate::input) fn read_numbers(numbers: &[u8], offset: u8) -> Reading {
    let cells = cells_of(numbers, offset)?;
    if cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= 9 {
        return Ok(Puzzle::from_cells(cells));
    }
    let cell = 1 + cells.iter().take_while(|&&cell| cell <= 9).count();
    Err(if numbers.len() == CELLS { Cause::Value { cell, offset } } else { Cause::OneHot(cell) })
}

/// Reads an answer. A cell that is not a digit is left blank, so that the other cells still count.
pub(in crate::input) fn answer_in_numbers(numbers: &[u8], offset: u8) -> Option<Puzzle> {
    Some(Puzzle::from_cells(cells_of(numbers, offset).ok()?.map(|cell| if cell <= 9 { cell } else { 0 })))
}

/// Whether a row looks as if 1 were its blank and 2 to 10 its digits.
#[cfg(any(feature = "arrow", test))]
pub(in crate::input) fn seems_offset_by_one(numbers: &[u8]) -> bool {
    numbers.len() == CELLS
        && numbers.iter().all(|number| (1..=10).contains(number))
        && (numbers.contains(&10) || numbers.iter().filter(|&&number| number == 1).count() > CELLS / 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offset_and_one_hot_rows_give_the_same_puzzle() {
        let puzzle = Puzzle::random_minimal(1);
        let cells = puzzle.to_bytes().unwrap();
        let mut hot =
            cells.map(|cell| array::from_fn::<u8, 9, _>(|it| (it as u8 + 1 == cell).into())).concat();
        assert_eq!(read_numbers(&cells.map(|cell| cell + 1), 1), Ok(puzzle.clone()));
        assert_eq!(read_numbers(&hot, 0), Ok(puzzle));
        assert_eq!(read_numbers(&[0; 81], 1), Err(Cause::Value { cell: 1, offset: 1 }));
        hot[9..11].fill(1);
        assert_eq!(read_numbers(&hot, 0), Err(Cause::OneHot(2)));
        assert_eq!(answer_in_numbers(&hot, 0).unwrap().to_bytes().unwrap()[1], 0);
        assert!(seems_offset_by_one(&cells.map(|cell| cell + 1)) && !seems_offset_by_one(&cells));
    }
}
