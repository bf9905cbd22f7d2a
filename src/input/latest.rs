//! Decides whether a full grid in a list is a record of its own or the solution of an earlier puzzle.

use super::batch::Batch;
use super::parse::cause::{Cause, Reading};
use super::parse::solution::{FEWEST_GIVENS, is_full, lone_digits, solves};
use crate::solver::Puzzle;

/// The latest part of a list, which tells a full grid that is a record from one that is a solution.
#[derive(Clone, Default)]
pub(super) struct Latest {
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
    pub(super) fn unknown() -> Self {
        Self { record: LatestRecord::Unknown { is_touched: false }, ..Self::default() }
    }

    /// Whether all that it decided, and its state, are what they would be whatever came before it.
    pub(super) fn is_certain(&self) -> bool {
        !self.has_guessed && !matches!(self.record, LatestRecord::Unknown { is_touched: true })
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self.record, LatestRecord::Unknown { .. })
    }

    /// Whether the next puzzle with a blank is a record.
    #[inline]
    pub(super) fn admits_puzzles(&self) -> bool {
        !self.is_under_heading
    }

    /// Notes `puzzle` if it is plainly a record, and tells whether it is. Otherwise [`Self::admit`] decides.
    #[inline]
    pub(super) fn admit_quickly(&mut self, puzzle: &Puzzle) -> bool {
        if is_full(puzzle) {
            return matches!(self.record, LatestRecord::FullGrid) && self.unread_digits == 0;
        }
        (self.record, self.unread_digits) = (LatestRecord::Puzzle(puzzle.clone()), 0);
        true
    }

    /// Notes text that is no record.
    pub(super) fn note_text(&mut self, text: &str) {
        self.unread_digits += lone_digits(text);
        self.note_title(text);
    }

    /// Notes text, or a comment, that may say what follows.
    pub(super) fn note_title(&mut self, text: &str) {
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
    pub(super) fn admit(&mut self, line: u64, reading: Reading, batch: &mut Batch) -> Option<Reading> {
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
