//! A pattern of clues: which of the 81 cells are filled, whatever their digits.

use std::path::PathBuf;
use std::str::FromStr;

use super::location::Input;
use super::small_file::read_small_file;
use crate::error::{Error, ErrorKind};
use crate::solver::grid::{Cell, Cells};

const LARGEST_FILE: u64 = 1 << 16;
const CLUES: &str = "123456789xX*#oO";
const BLANKS: &str = ".0_-";
const SEPARATORS: &str = "|+=,;\"";

/// The cells that a puzzle's clues are to stand in.
///
/// Its text is one line of 81 cells or nine of nine, perhaps with rules and comments. A clue is `x`, `*` or a digit,
/// and a blank `.` or `0`.
///
/// ```
/// use ninefold::input::CluePattern;
///
/// assert_eq!("x.x.x.x.x\n".repeat(9).parse::<CluePattern>()?.cells().count(), 45);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CluePattern(pub(crate) Cells);

impl CluePattern {
    /// The pattern in a file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is not one pattern.
    pub fn read(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let input = Input::File(path.into());
        Self::named(&input.name(), &read_small_file(&input, LARGEST_FILE, "one pattern")?)
    }

    /// The cells of the clues, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter()
    }

    fn named(name: &str, text: &str) -> Result<Self, Error> {
        parse(text)
            .map(Self)
            .map_err(|(line, cause)| ErrorKind::Input.because(format!("{name}, line {line}: {cause}")))
    }
}

impl FromStr for CluePattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::named("the pattern", text)
    }
}

/// The cells of the clues, or the line and the cause of an error.
fn parse(text: &str) -> Result<Cells, (usize, String)> {
    let text = text.replace("\r\n", "\n");
    let mut cells = Vec::new();
    let mut last = 1;
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        // A rating or a name may follow a whole pattern.
        let line = line
            .split_whitespace()
            .next()
            .filter(|word| word.len() == 81 && !word.contains(|it| SEPARATORS.contains(it)))
            .unwrap_or(line);
        let marks: Vec<_> =
            line.chars().filter(|&it| !it.is_whitespace() && !SEPARATORS.contains(it)).collect();
        let stray = marks.iter().find(|&&it| !CLUES.contains(it) && !BLANKS.contains(it));
        let is_row = stray.is_none() && [9, 81].contains(&marks.len());
        // `#` starts a comment and `-` draws a rule, but both also stand for cells. So a line that can be read as a
        // row is taken for one.
        let is_rule = marks.iter().all(|&it| it == '-') && (!is_row || line.contains('+'));
        if is_rule || (!is_row && marks.first() == Some(&'#') && (stray.is_some() || !marks.contains(&'.'))) {
            continue;
        }
        if let Some(stray) = stray {
            return Err((
                number,
                format!("{stray:?} is neither a clue (x, * or a digit) nor a blank (. or 0)"),
            ));
        } else if !is_row {
            return Err((number, format!("{} cells, where 9 or 81 are needed", marks.len())));
        } else if cells.len() + marks.len() > 81 {
            return Err((number, "more cells than the 81 of one pattern".into()));
        }
        cells.extend(marks.into_iter().map(|it| CLUES.contains(it)));
        last = number;
    }
    if cells.len() < 81 {
        return Err((last, format!("the pattern ends after {} of 81 cells", cells.len())));
    }
    Ok(Cell::all().filter(|cell| cells[cell.index()]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_grids_with_any_marks_give_the_same_pattern() {
        let first_column = Ok((0..9).map(|row| Cell::at(row, 0)).collect());
        let ruled =
            format!("# a title\r\n{}", ("# . . | . . . | . . .\r\n".repeat(3) + "---+---+---\r\n").repeat(3));
        let rated = "7........".repeat(9) + " ED=9.0/1.2/1.2";
        for text in
            ["x........".repeat(9), rated, "7,0,0,0,0,0,0,0,0\n".repeat(9), "*--------\r".repeat(9), ruled]
        {
            assert_eq!(parse(&text), first_column, "{text}");
        }
    }

    #[test]
    fn a_fault_names_its_line() {
        let line = |text: &str| parse(text).unwrap_err().0;
        assert_eq!(line("x........\nx...?....\n"), 2);
        assert_eq!(line("x........\n\n#.......\n"), 3);
        assert_eq!(line(&"x........\n".repeat(10)), 10);
        assert_eq!(line(&"x........\n".repeat(8)), 8);
    }
}
