//! A puzzle as it is given, and its text.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Digit, Digits, House};

/// A Sudoku to solve: 81 cells with givens, or with pencil marks. It may have any number of solutions.
///
/// Its text is 81 characters in row order with `.` or `0` for a blank. Pencil marks take 729 characters: nine
/// for each cell, of which the k-th is the digit k or a blank. Through serde it is that text.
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

/// Why a text or some bytes are not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParsePuzzleError(PuzzleErrorKind);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum PuzzleErrorKind {
    #[error("the puzzle has {0} cells where 81 are needed (or 729 of pencil marks)")]
    Length(usize),
    #[error("there are {0} bytes where 81 are needed")]
    Bytes(usize),
    #[error("{found:?} at position {position} is not a cell (1 to 9, or . or 0 for a blank)")]
    Character { found: char, position: usize },
    #[error("{value} in {cell} is not a cell (1 to 9, or 0 for a blank)")]
    Number { value: u8, cell: Cell },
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

    /// The puzzle with these 81 givens in row order: the numbers 1 to 9, or 0 for a blank.
    ///
    /// ```
    /// use ninefold::{Cell, Digit, Puzzle};
    ///
    /// let mut bytes = [0; 81];
    /// bytes[10] = 7;
    /// let puzzle = Puzzle::from_bytes(&bytes)?;
    /// assert_eq!(puzzle.given(Cell::from_index(10).unwrap()), Digit::from_value(7));
    /// assert_eq!(puzzle.to_bytes(), Some(bytes));
    /// assert!(Puzzle::from_bytes(&[10; 81]).is_err());
    /// # Ok::<(), ninefold::ParsePuzzleError>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParsePuzzleError> {
        let cells: [u8; 81] =
            bytes.try_into().map_err(|_| ParsePuzzleError(PuzzleErrorKind::Bytes(bytes.len())))?;
        match Cell::all().zip(cells).find(|&(_, value)| value > 9) {
            Some((cell, value)) => Err(ParsePuzzleError(PuzzleErrorKind::Number { value, cell })),
            None => Ok(Self::from_cells(cells)),
        }
    }

    /// The givens as [`from_bytes`](Self::from_bytes) takes them. Pencil marks have none.
    pub fn to_bytes(&self) -> Option<[u8; 81]> {
        self.cells().copied()
    }

    /// The puzzle of pencil marks that has the candidates for which `is_marked` holds.
    ///
    /// ```
    /// use ninefold::{Cell, Puzzle};
    ///
    /// let puzzle = Puzzle::from_pencil_marks(|_cell, digit| digit.value() % 4 == 0);
    /// let marks: Vec<_> = puzzle.written(Cell::default()).map(|digit| digit.value()).collect();
    /// assert_eq!((marks, puzzle.to_bytes()), (vec![4, 8], None));
    /// ```
    pub fn from_pencil_marks(mut is_marked: impl FnMut(Cell, Digit) -> bool) -> Self {
        let marks = |index| Digit::all().filter(|&digit| is_marked(Cell::new(index), digit)).collect();
        Self::from_marks(std::array::from_fn(marks))
    }

    /// The clue in a cell. For pencil marks, that of a cell with one candidate.
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Some(self.named(cell)).filter(|digits| digits.len() == 1)?.first()
    }

    /// The digits written in a cell: its given, none for a blank, or its pencil marks.
    pub fn written(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        self.named(cell).into_iter()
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
        let mut cells = [0; 81];
        let mut largest = 0;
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

    /// [`Self::written`] as a set.
    #[inline]
    pub(crate) fn named(&self, cell: Cell) -> Digits {
        match &self.0 {
            Form::Givens(cells) => Digits(1 << cells[cell.index()] >> 1),
            Form::Marks(marks) => marks[cell.index()],
        }
    }

    /// Appends the puzzle's text, which is quicker than formatting it.
    #[inline]
    pub fn write_to(&self, text: &mut Vec<u8>) {
        let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
        match &self.0 {
            Form::Givens(cells) => {
                // In an array of its own, the loop is vectorized.
                let mut symbols = *cells;
                symbols.iter_mut().for_each(|value| *value = symbol(*value));
                text.extend_from_slice(&symbols);
            }
            Form::Marks(marks) => text.extend(marks.iter().flat_map(|marks| {
                Digit::all().map(|digit| symbol(digit.value() * u8::from(marks.contains(digit))))
            })),
        }
    }

    /// Two equal givens in one house, if there are any.
    pub(crate) fn clashing_givens(&self) -> Option<(House, Digit, [Cell; 2])> {
        self.cells()?;
        House::all().find_map(|house| {
            let mut first_at = [None; 9];
            house.cells().into_iter().find_map(|cell| {
                let digit = self.given(cell)?;
                Some((house, digit, [first_at[digit.index()].replace(cell)?, cell]))
            })
        })
    }

    /// The same in words.
    pub(crate) fn clash(&self) -> Option<String> {
        let (house, digit, [first, second]) = self.clashing_givens()?;
        Some(format!("the givens clash: {first} and {second} both hold {digit} in {house}"))
    }

    fn from_marks_text(text: &[u8]) -> Result<Self, PuzzleErrorKind> {
        let mut marks = [Digits::NONE; 81];
        for (cell, symbols) in Cell::all().zip(text.chunks(9)) {
            for (expected, &symbol) in Digit::all().zip(symbols) {
                if symbol == b'0' + expected.value() {
                    marks[cell.index()] |= expected.alone();
                } else if !matches!(symbol, b'.' | b'0') {
                    return Err(PuzzleErrorKind::MisplacedMark { found: symbol.into(), expected, cell });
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
            return Err(ParsePuzzleError(PuzzleErrorKind::Character { found, position }));
        }
        if text.len() == 729 {
            return Self::from_marks_text(text.as_bytes()).map_err(ParsePuzzleError);
        }
        let line = text.as_bytes().try_into().ok();
        line.and_then(Self::from_line).ok_or(ParsePuzzleError(PuzzleErrorKind::Length(text.len())))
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

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
