//! A puzzle as it is given, and its text.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Digit, Digits, House};

/// A Sudoku to solve: 81 cells with givens, or with pencil marks. It may have any number of solutions.
///
/// Its text is 81 characters in row order with `.` or `0` for a blank. Pencil marks take 729 characters: nine
/// for each cell, of which the k-th is the digit k or a blank.
///
/// ```
/// use ninefold::Puzzle;
///
/// let puzzle: Puzzle = format!("120{}", ".".repeat(78)).parse()?;
/// assert_eq!(puzzle.clues(), 2);
/// assert!(puzzle.to_string().starts_with("12.."));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle(Form);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    /// 1 to 9, or 0 for a blank.
    Givens([u8; 81]),
    Marks(Box<[Digits; 81]>),
}

/// Why a text is not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParsePuzzleError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the puzzle has {0} cells where 81 are needed (or 729 of pencil marks)")]
    Length(usize),
    #[error("{found:?} at position {position} is not a cell (1 to 9, or . or 0 for a blank)")]
    Character { found: char, position: usize },
    #[error("{found} stands in the place of {expected} among the pencil marks of {cell}")]
    MisplacedMark { found: char, expected: Digit, cell: Cell },
}

impl Puzzle {
    /// The number of givens. For pencil marks, the number of cells with one candidate.
    pub fn clues(&self) -> u8 {
        match &self.0 {
            Form::Givens(cells) => cells.iter().map(|&value| u8::from(value != 0)).sum(),
            Form::Marks(marks) => marks.iter().map(|digits| u8::from(digits.len() == 1)).sum(),
        }
    }

    /// Each cell is 1 to 9, or 0 for a blank.
    #[inline]
    pub(crate) fn from_cells(cells: [u8; 81]) -> Self {
        debug_assert!(cells.iter().all(|&value| value <= 9));
        Self(Form::Givens(cells))
    }

    pub(crate) fn from_marks(marks: [Digits; 81]) -> Self {
        Self(Form::Marks(Box::new(marks)))
    }

    /// Reads digits and dots. Free of branches, so that it compiles to vector code.
    #[inline]
    pub(crate) fn from_line(line: &[u8; 81]) -> Option<Self> {
        let (mut cells, mut largest) = ([0; 81], 0);
        for (value, &byte) in cells.iter_mut().zip(line) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            largest = largest.max(*value);
        }
        (largest <= 9).then_some(Self(Form::Givens(cells)))
    }

    /// The givens, unless these are pencil marks.
    #[inline]
    pub(crate) fn cells(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Form::Givens(cells) => Some(cells),
            Form::Marks(_) => None,
        }
    }

    /// The digits written in a cell: its given, none for a blank, or its pencil marks.
    #[inline]
    pub(crate) fn named(&self, cell: Cell) -> Digits {
        match &self.0 {
            Form::Givens(cells) => Digits(1 << cells[cell.index()] >> 1),
            Form::Marks(marks) => marks[cell.index()],
        }
    }

    /// Appends the puzzle's text.
    #[inline]
    pub(crate) fn write_to(&self, text: &mut Vec<u8>) {
        let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
        match &self.0 {
            Form::Givens(cells) => text.extend(cells.iter().map(|&value| symbol(value))),
            Form::Marks(marks) => text.extend(marks.iter().flat_map(|marks| {
                Digit::all().map(|digit| symbol(digit.value() * u8::from(marks.contains(digit))))
            })),
        }
    }

    /// Names two equal givens in one house, if there are any.
    pub(crate) fn clash(&self) -> Option<String> {
        let cells = self.cells()?;
        House::all().find_map(|house| {
            let mut first_at = [None; 10];
            house.cells().into_iter().find_map(|cell| {
                let value = cells[cell.index()];
                let first = first_at[usize::from(value)].replace(cell).filter(|_| value != 0)?;
                Some(format!("the givens clash: {first} and {cell} both hold {value} in {house}"))
            })
        })
    }

    fn from_marks_text(text: &[u8]) -> Result<Self, Fault> {
        let mut marks = [Digits::NONE; 81];
        for (cell, symbols) in Cell::all().zip(text.chunks(9)) {
            for (expected, &symbol) in Digit::all().zip(symbols) {
                if symbol == b'0' + expected.value() {
                    marks[cell.index()] |= expected.alone();
                } else if !matches!(symbol, b'.' | b'0') {
                    return Err(Fault::MisplacedMark { found: symbol.into(), expected, cell });
                }
            }
        }
        Ok(Self::from_marks(marks))
    }
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    /// White space around the puzzle is ignored.
    fn from_str(text: &str) -> Result<Self, ParsePuzzleError> {
        let text = text.trim();
        if let Some((found, position)) = text.chars().zip(1..).find(|(it, _)| !matches!(it, '0'..='9' | '.'))
        {
            return Err(ParsePuzzleError(Fault::Character { found, position }));
        }
        if text.len() == 729 {
            return Self::from_marks_text(text.as_bytes()).map_err(ParsePuzzleError);
        }
        let line = text.as_bytes().try_into().ok();
        line.and_then(Self::from_line).ok_or(ParsePuzzleError(Fault::Length(text.len())))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        out.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Puzzle({self})")
    }
}
