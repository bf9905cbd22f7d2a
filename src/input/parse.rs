//! One line to a puzzle, to nothing, or to the cause for which it is malformed.

use super::batch::Batch;
use super::lines::{Line, MAX_LINE_BYTES};
use crate::solver::Puzzle;

const CELLS: usize = 81;
const MARKS: usize = 729;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why a line is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the line has {0} cell{s} where 81 are needed (or 729 of pencil marks)", s = if *.0 == 1 { "" } else { "s" })]
    Length(usize),
    #[error("{} at column {column} is not a cell (1 to 9, or . or 0 for a blank)", describe(*found))]
    Character { found: char, column: usize },
    #[error("the line has 729 characters but is not a pencil-mark puzzle: {0}")]
    Marks(String),
    #[error("the line is not UTF-8 text: the file may be UTF-16, compressed or binary")]
    NotText,
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
}

fn describe(found: char) -> String {
    if found.is_alphabetic() { format!("the letter {found}") } else { format!("the character {found:?}") }
}

/// Adds the line's record to the batch. Blank lines and comments have none.
#[inline]
pub(super) fn read_line(line: Line, batch: &mut Batch) {
    let Some(text) = line.text else { return batch.push_malformed(line.number, Cause::TooLong) };
    match leading_grid(text) {
        Some(puzzle) => batch.push_puzzle(line.number, puzzle),
        None => match parse_unusual(text) {
            Ok(Some(puzzle)) => batch.push_puzzle(line.number, puzzle),
            Ok(None) => {}
            Err(cause) => batch.push_malformed(line.number, cause),
        },
    }
}

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.')
}

/// The puzzle of a line that starts with exactly 81 cells.
#[inline]
fn leading_grid(text: &[u8]) -> Option<Puzzle> {
    let (cells, rest) = text.split_first_chunk::<CELLS>()?;
    if rest.first().is_some_and(is_cell) { None } else { Puzzle::from_line(cells) }
}

#[cold]
fn parse_unusual(line: &[u8]) -> Result<Option<Puzzle>, Cause> {
    // Files joined with `cat` have byte order marks on later lines too.
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let text = line.trim_ascii_start();
    if matches!(text.first(), None | Some(b'#')) {
        return Ok(None);
    }
    if let Some(puzzle) = leading_grid(text) {
        return Ok(Some(puzzle));
    }
    let (cells, rest) = text.split_at(text.iter().take_while(|byte| is_cell(byte)).count());
    if cells.len() == MARKS {
        let marks = String::from_utf8_lossy(cells).parse::<Puzzle>();
        return marks.map(Some).map_err(|error| Cause::Marks(error.to_string()));
    }
    let Some(chunk) = rest.utf8_chunks().next() else { return Err(Cause::Length(cells.len())) };
    // One separator after a long run ends a puzzle of the wrong length; early on, it is the fault itself.
    let ends_a_field =
        |found: char| cells.len() > CELLS / 2 && (found.is_whitespace() || ",;#|".contains(found));
    Err(match chunk.valid().chars().next() {
        _ if rest.contains(&0) => Cause::NotText,
        None => Cause::NotText,
        Some(found) if ends_a_field(found) || rest.trim_ascii().is_empty() => Cause::Length(cells.len()),
        Some(found) => Cause::Character { found, column: line.len() - rest.len() + 1 },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: impl AsRef<[u8]>) -> Result<Option<Puzzle>, Cause> {
        let mut batch = Batch::default();
        read_line(Line { number: 1, text: Some(text.as_ref()) }, &mut batch);
        batch.malformed().first().map_or(Ok(batch.puzzles().first().cloned()), |bad| Err(bad.cause.clone()))
    }

    #[test]
    fn text_around_a_puzzle_is_ignored() {
        for cells in [format!("12{}", ".".repeat(79)), "1.3456789".repeat(81)] {
            let zeros = cells.replace('.', "0");
            for line in
                [zeros, format!("{cells} ED=1.2"), format!("{cells},9"), format!("\u{feff} \t{cells}#")]
            {
                assert_eq!(parse(&line), Ok(cells.parse().ok()), "{line}");
            }
        }
        for line in ["", " \t", "# 123", "  #", "\u{feff}"] {
            assert_eq!(parse(line), Ok(None));
        }
    }

    #[test]
    fn the_cause_is_named() {
        assert_eq!(parse(".".repeat(80) + " 7.2"), Err(Cause::Length(80)));
        assert_eq!(parse(".".repeat(82)), Err(Cause::Length(82)));
        assert_eq!(parse(format!(" ..O{}", ".".repeat(78))), Err(Cause::Character { found: 'O', column: 4 }));
        assert_eq!(parse(b"1\0.\0.\0"), Err(Cause::NotText));
        assert!(matches!(parse("2".repeat(729)), Err(Cause::Marks(_))));
        assert!(!parse("\x1b[2J").unwrap_err().to_string().contains('\x1b'));
    }
}
