//! Why text is not a puzzle.

use std::time::Duration;

use crate::error::Message;
use crate::solver::Puzzle;

/// A puzzle, or the cause for which it could not be read.
pub(in crate::input) type Reading = Result<Puzzle, Cause>;

const SEVERAL: &str =
    "the line holds several puzzles; put each on a line of its own, or if they are columns choose one with ";
const OFFSET: &str = "the cells go from 1 to 10; if 1 is a blank and 2 to 10 are the digits, use ";

/// Why a record is not a puzzle. Its text is stored in records, so it is the same for every caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the line has {0} cell{s} where 81 are needed (or 729 of pencil marks)", s = if *.0 == 1 { "" } else { "s" })]
    Length(usize),
    #[error("the line has {0} cells where 81 are needed: leading zeros may have been dropped")]
    LeadingZeros(usize),
    #[error("the puzzle has {0} cells where 81 are needed: the blanks may have been lost in pasting")]
    BlanksLost(usize),
    #[error("a spreadsheet stored the puzzle as a number and lost its digits; format the column as text")]
    Number,
    #[error("this looks like a {0}×{0} puzzle, and only 9×9 is supported")]
    Size(usize),
    #[error("the grid has {0} row{s} where 9 are needed", s = if *.0 == 1 { "" } else { "s" })]
    Rows(usize),
    #[error("row {row} of the grid has {cells} cells where 9 are needed")]
    RowLength { row: usize, cells: usize },
    #[error("row {row} of the grid has {}", describe(*found))]
    RowCharacter { row: usize, found: char },
    #[error("the row is not valid JSON: {0}")]
    Syntax(String),
    #[error("{} at column {column} is not a cell (1 to 9, or . or 0 for a blank)", describe(*found))]
    Character { found: char, column: usize },
    #[error("the line has 729 characters but is not a pencil-mark puzzle: {0}")]
    Marks(String),
    #[error("{SEVERAL}--column")]
    Several,
    #[error("the value holds several different grids; leave only the puzzle in it")]
    SeveralInValue,
    #[error(
        "the grid has an object for each cell, as f-puzzles writes it; export the puzzle as 81 characters"
    )]
    CellObjects,
    /// Unlike the others, this cause stops the run, since other rows of the list may pass for sound ones.
    #[error("{OFFSET}--offset 1")]
    Offset,
    #[error("this is a solution, and the puzzle that goes with it is in a form that cannot be read")]
    OnlySolution,
    #[error("the deleted candidate {0:?} is not a digit, a row and a column")]
    Deleted(String),
    #[error("the saved game has {0} values where each of 81 cells needs three or four")]
    SavedGame(usize),
    #[error("the puzzle was not solved within the time limit of {} s", .0.as_secs_f64())]
    TimedOut(Duration, Box<Puzzle>),
    #[error("the puzzle is missing")]
    Missing,
    #[error("cell {cell} is not a number from {offset} to {}", u16::from(*offset) + 9)]
    Value { cell: usize, offset: u8 },
    #[error("cell {0} is not one-hot: of its nine numbers, one may be 1 and the others must be 0")]
    OneHot(usize),
    #[error("the row has {0} numbers where 81 are needed")]
    Values(usize),
}

impl Cause {
    /// The cause as an error message. Unlike the stored text, it leaves the spelling of options to the command or to
    /// Python.
    pub(crate) fn message(&self) -> Message {
        match self {
            Self::Several => Message::from(SEVERAL).option("column"),
            Self::Offset => Message::from(OFFSET).choice("offset", "1"),
            _ => self.to_string().into(),
        }
    }
}

fn describe(found: char) -> String {
    match found {
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8 (see --encoding)".into(),
        _ if found.is_alphabetic() => format!("the letter {found}"),
        _ => format!("the character {found:?}"),
    }
}
