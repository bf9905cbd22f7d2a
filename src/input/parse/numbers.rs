//! Grids as rows of numbers: one number for each cell, or one for each digit of each cell.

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

fn count(numbers: &[u8], wanted: u8) -> usize {
    numbers.iter().filter(|&&number| number == wanted).count()
}

/// Whether 81 numbers have each of 1 to 9 nine times, and so are plain digits whatever the offset.
fn are_plain_digits(numbers: &[u8]) -> bool {
    (1..=9).all(|digit| count(numbers, digit) == 9)
}

/// Whether 81 numbers seem to have 1 for a blank and 2 to 10 for the digits.
fn seem_offset_by_one(numbers: &[u8]) -> bool {
    let has_many_blanks =
        || count(numbers, 1) > CELLS / 3 && (2..=10).filter(|it| numbers.contains(it)).count() > 5;
    !numbers.contains(&0)
        && numbers.iter().all(|&number| number <= 10)
        && (count(numbers, 10) > count(numbers, 1) || has_many_blanks())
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
    if offset == 0 && numbers.len() == CELLS && seem_offset_by_one(numbers) {
        return Err(Cause::Offset);
    }
    if cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= 9 {
        return Ok(Puzzle::from_cells(cells));
    }
    let cell = 1 + cells.iter().take_while(|&&cell| cell <= 9).count();
    Err(if numbers.len() == CELLS { Cause::Value { cell, offset } } else { Cause::OneHot(cell) })
}

/// Reads words that are all numbers, if they are one-hot or have an offset. Returns `None` for plain cells, which a run
/// may meet in one file and an offset in another.
pub(in crate::input) fn read_listed(words: &[impl AsRef<str>], offset: u8) -> Option<Reading> {
    let numbers =
        words.iter().map(|word| word.as_ref().parse().ok().map(whole).filter(|&it| it != NO_NUMBER));
    let numbers = numbers.collect::<Option<Vec<_>>>()?;
    let is_listed = match (numbers.len(), offset) {
        (CELLS, 0) => seem_offset_by_one(&numbers),
        (CELLS, _) => !numbers.contains(&0) && !are_plain_digits(&numbers),
        (count, _) if count == 9 * CELLS => numbers.iter().all(|&number| number <= 1),
        // Cells with an id beside them. That is malformed in loose text, but shows where a table starts.
        (count, _) => {
            count > CELLS && numbers.contains(&10) && numbers.iter().filter(|&&it| it == 0).count() < 3
        }
    };
    is_listed.then(|| read_numbers(&numbers, offset))
}

/// Reads an answer. A cell that is not a digit is left blank, so that the other cells still count.
pub(in crate::input) fn answer_in_numbers(numbers: &[u8], offset: u8) -> Option<Puzzle> {
    // Puzzles and answers often come from different programs, so an answer's own numbers count for more than `offset`.
    let offset = match offset {
        _ if are_plain_digits(numbers) => 0,
        0 => u8::from(count(numbers, 10) > count(numbers, 1).min(2) || seem_offset_by_one(numbers)),
        _ => offset,
    };
    Some(Puzzle::from_cells(cells_of(numbers, offset).ok()?.map(|cell| if cell <= 9 { cell } else { 0 })))
}

/// The answer in a model's scores, such as probabilities or logits: in each cell, the class with the highest. Nine
/// classes are the digits, and ten or eleven are the numbers from 0. A tie is a blank.
pub(in crate::input) fn answer_in_scores(scores: &[f64], offset: u8) -> Option<Puzzle> {
    let classes =
        Some(scores.len() / CELLS).filter(|it| (9..=11).contains(it) && it * CELLS == scores.len())?;
    let likeliest = |scores: &[f64]| {
        let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut best = (u8::from(classes == 9)..).zip(scores).filter(|(_, score)| **score == highest);
        best.next().filter(|_| best.next().is_none()).map_or(NO_NUMBER, |(number, _)| number)
    };
    let numbers = Vec::from_iter(scores.chunks(classes).map(likeliest));
    answer_in_numbers(&numbers, if classes == 11 { offset } else { 0 })
}
