//! Decides whether a full grid in a list is a record of its own or the solution of an earlier puzzle.

use super::batch::Batch;
use super::parse::cause::{Cause, Reading};
use super::parse::solution::{FEWEST_GIVENS, is_full, lone_digits, solves};
use crate::solver::Puzzle;

/// What a parser remembers of the latest record and the text after it. That decides whether the next full grid is a
/// record, or a solution to be skipped.
#[derive(Clone, Default)]
pub(super) struct Latest {
    record: LatestRecord,
    /// The number of [lone digits](lone_digits) in the other text since that record. Many of them suggest a puzzle in
    /// a form that could not be read.
    unread_digits: usize,
    /// Whether a heading such as `[State]` says that the next grid is a player's work on the latest puzzle.
    is_under_heading: bool,
    /// Whether a decision was made that depended on an [unknown](LatestRecord::Unknown) record, and so may be wrong.
    has_guessed: bool,
}

#[derive(Clone, Default)]
enum LatestRecord {
    /// There has been no record, or the latest one has had its solution.
    #[default]
    Settled,
    Puzzle(Puzzle),
    Damaged,
    /// A puzzle, and then a title such as `Answers`, as at the end of a book.
    BeforeSolutions,
    /// A full grid that was a record. Damaged records after it leave this state as it is, since they were probably
    /// full grids too.
    FullGrid,
    /// The latest record lies before the chunk that is being parsed, or only damaged ones have come since.
    Unknown,
}

impl Latest {
    /// The state for a chunk, which starts in the middle of a list.
    pub(super) fn unknown() -> Self {
        Self { record: LatestRecord::Unknown, ..Self::default() }
    }

    /// Whether its decisions so far and its present state would be the same whatever came before the chunk.
    pub(super) fn is_certain(&self) -> bool {
        !self.has_guessed && !matches!(self.record, LatestRecord::Unknown)
    }

    /// Whether the next grid that has a blank will count as a record.
    #[inline]
    pub(super) fn admits_puzzles(&self) -> bool {
        !self.is_under_heading
    }

    /// The fast path of [`Self::admit`]: notes `puzzle` and returns true if it is plainly a record. If it returns
    /// false, `admit` must decide.
    #[inline]
    pub(super) fn admit_quickly(&mut self, puzzle: &Puzzle) -> bool {
        if is_full(puzzle) {
            return matches!(self.record, LatestRecord::FullGrid) && self.unread_digits == 0;
        }
        self.record = LatestRecord::Puzzle(puzzle.clone());
        self.unread_digits = 0;
        true
    }

    /// Notes a line of other text, which is not a record.
    pub(super) fn note_text(&mut self, text: &str) {
        self.unread_digits += lone_digits(text);
        self.note_title(text);
    }

    /// Notes a line of text or a comment, which may be a heading such as `Answers` or `[State]`.
    pub(super) fn note_title(&mut self, text: &str) {
        // The sections of SadMan's files.
        let name = text.trim_matches([' ', '\t', ',', ';', '"']);
        let is_heading =
            ["[State]", "[PencilMarks]", "[Colours]"].iter().any(|it| it.eq_ignore_ascii_case(name));
        self.is_under_heading = is_heading && matches!(self.record, LatestRecord::Puzzle(_));
        match &mut self.record {
            LatestRecord::Unknown => self.has_guessed |= is_heading,
            LatestRecord::Puzzle(_) if is_title_of_solutions(text) => {
                self.record = LatestRecord::BeforeSolutions
            }
            _ => {}
        }
    }

    /// Decides what becomes of the grid or damaged puzzle in `reading`. Returns the record to add, or `None` after
    /// counting it as skipped because it belongs to an earlier puzzle.
    pub(super) fn admit(&mut self, line: u64, reading: Reading, batch: &mut Batch) -> Option<Reading> {
        let follows_unread = std::mem::take(&mut self.unread_digits) >= FEWEST_GIVENS;
        if std::mem::take(&mut self.is_under_heading) {
            batch.skip(line, "the player's work on the puzzle before it");
            return None;
        }
        let (record, admitted) = match (std::mem::take(&mut self.record), reading) {
            (_, Ok(puzzle)) if !is_full(&puzzle) => (LatestRecord::Puzzle(puzzle.clone()), Some(Ok(puzzle))),
            (LatestRecord::Unknown, reading) => {
                self.has_guessed |= reading.is_ok();
                (LatestRecord::Unknown, Some(reading))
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

/// Whether the text is a title such as `Answers`, `The solutions` or `Solution 1`. A sentence that merely mentions a
/// solution is not.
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
