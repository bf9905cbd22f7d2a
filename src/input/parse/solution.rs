//! A full grid beside or after a puzzle is its solution, and no record of its own.

use super::cause::{Cause, Reading};
use super::columns::names_puzzle;
use crate::input::batch::Batch;
use crate::solver::{Cell, Puzzle};

/// No proper puzzle has fewer. Text with so many digits that stand alone may be a puzzle in an unknown form.
pub(in crate::input) const FEWEST_GIVENS: usize = 17;

#[inline]
pub(in crate::input) fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.cells().is_some_and(|cells| !cells.iter().fold(false, |has_blank, &cell| has_blank | (cell == 0)))
}

/// Nearly every full grid fits a nearly empty one, which therefore has no solution of its own.
pub(in crate::input) fn solves(full: &Puzzle, puzzle: &Puzzle) -> bool {
    let written = || Cell::all().filter(|&cell| (1..9).contains(&puzzle.named(cell).len()));
    written().count() >= FEWEST_GIVENS
        && written().all(|cell| full.given(cell).is_some_and(|digit| puzzle.named(cell).contains(digit)))
}

/// The number of digits from 1 to 9 that touch no other digit.
pub(in crate::input) fn lone_digits(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|&number| number.len() == 1 && number != "0").count()
}

/// Such as `Answers`, `The solutions` or `Solution 1`, and not a remark on one full grid.
fn is_title_of_solutions(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    matches!(
        words[..],
        ["solution" | "answer"]
            | ["answer", "key"]
            | ["solutions" | "answers", ..]
            | ["the" | "sudoku" | "puzzle", "solutions" | "answers"]
    )
}

/// Of the values in one row or object, keeps those that are named as the puzzle. Returns whether any is.
pub(in crate::input) fn keep_named<T>(found: &mut Vec<T>, name: impl Fn(&T) -> &str) -> bool {
    prefer(found, |item| names_puzzle(name(item)))
}

/// Of the values in one line, row or object, drops the full grids unless they are all there is. A solution stands
/// in neither for a puzzle nor for a damaged one.
pub(in crate::input) fn drop_solutions<T>(found: &mut Vec<T>, reading: impl Fn(&T) -> &Reading) {
    prefer(found, |item| !reading(item).as_ref().is_ok_and(is_full));
}

/// Keeps the better ones, if there are any, and returns whether there are.
pub(in crate::input) fn prefer<T>(found: &mut Vec<T>, is_better: impl Fn(&T) -> bool) -> bool {
    let has_better = found.iter().any(&is_better);
    found.retain(|item| !has_better || is_better(item));
    has_better
}

/// The latest part of a list, which tells a full grid that is a record from one that is a solution.
#[derive(Clone, Default)]
pub(in crate::input) struct Latest {
    record: LatestRecord,
    /// The lone digits in the text since then.
    unread_digits: usize,
    /// Whether a heading says that the next grid is a player's work on the puzzle.
    is_under_heading: bool,
    /// Whether something was decided that depends on an unknown record.
    has_guessed: bool,
}

#[derive(Clone, Default)]
enum LatestRecord {
    /// None, or one whose solution has come.
    #[default]
    Settled,
    Puzzle(Puzzle),
    Damaged,
    /// A puzzle, and then a title such as `Answers`, as at the end of a book.
    BeforeSolutions,
    /// Also the damaged ones that follow it, which are taken for full grids too.
    FullGrid,
    /// It is in another part of the file. `is_touched` once anything has followed.
    Unknown {
        is_touched: bool,
    },
}

impl Latest {
    /// For reading that starts in the middle of a list.
    pub(in crate::input) fn unknown() -> Self {
        Self { record: LatestRecord::Unknown { is_touched: false }, ..Self::default() }
    }

    /// Whether all that it decided, and its state, are what they would be whatever came before it.
    pub(in crate::input) fn is_certain(&self) -> bool {
        !self.has_guessed && !matches!(self.record, LatestRecord::Unknown { is_touched: true })
    }

    pub(in crate::input) fn is_known(&self) -> bool {
        !matches!(self.record, LatestRecord::Unknown { .. })
    }

    /// Whether the next puzzle with a blank is a record.
    #[inline]
    pub(in crate::input) fn admits_puzzles(&self) -> bool {
        !self.is_under_heading
    }

    /// Notes `puzzle` if it is plainly a record, and tells whether it is. Otherwise [`Self::admit`] decides.
    #[inline]
    pub(in crate::input) fn admit_quickly(&mut self, puzzle: &Puzzle) -> bool {
        if is_full(puzzle) {
            return matches!(self.record, LatestRecord::FullGrid) && self.unread_digits == 0;
        }
        (self.record, self.unread_digits) = (LatestRecord::Puzzle(puzzle.clone()), 0);
        true
    }

    /// Notes text that is no record.
    pub(in crate::input) fn note_text(&mut self, text: &str) {
        self.unread_digits += lone_digits(text);
        self.note_title(text);
    }

    /// Notes text, or a comment, that may say what follows.
    pub(in crate::input) fn note_title(&mut self, text: &str) {
        // The sections of SadMan's files.
        let name = text.trim_matches([' ', '\t', ',', ';', '"']);
        let is_heading =
            ["[State]", "[PencilMarks]", "[Colours]"].iter().any(|it| it.eq_ignore_ascii_case(name));
        self.is_under_heading = is_heading && matches!(self.record, LatestRecord::Puzzle(_));
        match &mut self.record {
            LatestRecord::Unknown { is_touched } => {
                (*is_touched, self.has_guessed) = (true, self.has_guessed || is_heading)
            }
            LatestRecord::Puzzle(_) if is_title_of_solutions(text) => {
                self.record = LatestRecord::BeforeSolutions
            }
            _ => {}
        }
    }

    /// The record that comes of `reading`. If it belongs to the one before, it is counted as skipped instead.
    pub(in crate::input) fn admit(
        &mut self,
        line: u64,
        reading: Reading,
        batch: &mut Batch,
    ) -> Option<Reading> {
        let follows_unread = std::mem::take(&mut self.unread_digits) >= FEWEST_GIVENS;
        if std::mem::take(&mut self.is_under_heading) {
            batch.skip(line, "the player's work on the puzzle before it");
            return None;
        }
        let (record, admitted) = match (std::mem::take(&mut self.record), reading) {
            (_, Ok(puzzle)) if !is_full(&puzzle) => (LatestRecord::Puzzle(puzzle.clone()), Some(Ok(puzzle))),
            (LatestRecord::Unknown { .. }, reading) => {
                self.has_guessed |= reading.is_ok();
                (LatestRecord::Unknown { is_touched: true }, Some(reading))
            }
            (among @ (LatestRecord::FullGrid | LatestRecord::BeforeSolutions), Err(cause)) => {
                (among, Some(Err(cause)))
            }
            (_, Err(cause)) => (LatestRecord::Damaged, Some(Err(cause))),
            (LatestRecord::Puzzle(puzzle), Ok(full)) if solves(&full, &puzzle) => {
                (LatestRecord::Settled, None)
            }
            (LatestRecord::BeforeSolutions, Ok(_)) => (LatestRecord::BeforeSolutions, None),
            (LatestRecord::Damaged, Ok(_)) => (LatestRecord::Settled, None),
            (_, Ok(_)) if follows_unread => (LatestRecord::Settled, Some(Err(Cause::OnlySolution))),
            (_, Ok(full)) => (LatestRecord::FullGrid, Some(Ok(full))),
        };
        self.record = record;
        if admitted.is_none() {
            batch.skip(line, "the solution of a puzzle before it");
        }
        admitted
    }
}
