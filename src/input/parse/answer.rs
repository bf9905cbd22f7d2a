//! The grid in an answer, which may be a model's whole reply.

use super::cells::{CELLS, cell_word, is_rule};
use crate::solver::Puzzle;

/// A sequence of at least this many cells is meant as a grid, sound or damaged.
const FEWEST_CELLS: usize = 61;

/// The last grid in the text, or `None` if there is none or the last one is damaged. Only the last counts, so that a
/// reply gains nothing by offering several.
pub(crate) fn read_answer(text: &str) -> Option<Puzzle> {
    if let Some(grid) = text.trim().as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Some(grid);
    }
    let mut sequences = CellSequences::default();
    // In a field of a table, line breaks are often written as `\n`.
    text.replace("\\n", "\n").lines().filter(|line| !is_rule(line)).for_each(|line| sequences.add_line(line));
    sequences.end();
    let last = sequences.last;
    // A full stop after a closing bracket was read as one more blank.
    let last = last.strip_suffix('.').filter(|rest| rest.len() % CELLS == 0).unwrap_or(&last);
    let (grids, []) = last.as_bytes().as_chunks::<CELLS>() else { return None };
    Puzzle::from_line(&grids.last()?.map(|cell| if cell.is_ascii_digit() { cell } else { b'.' }))
}

/// Collects cells that follow each other with no other words between them. `open` is the current sequence, and `last`
/// is the latest finished one that was long enough to be meant as a grid.
#[derive(Default)]
struct CellSequences {
    open: String,
    last: String,
}

impl CellSequences {
    fn add_line(&mut self, line: &str) {
        let pieces = pieces_of(without_row_label(line));
        for (place, mut cells) in pieces.iter().map(String::as_str).enumerate() {
            // A digit among words is no cell, as in `Step 3:`.
            let is_stray = pieces.len() > 1 && (1..9).contains(&cells.len());
            if place > 0 || is_stray {
                self.end();
            }
            if cells.len() == 10 && cells.starts_with('1') && self.open == "123456789" {
                // This is row 1 with its number in front, so the digits before it were the numbers of the columns.
                self.open.clear();
            }
            if cells.len() == 10 && cells.as_bytes()[0] == b'1' + (self.open.len() / 9 % 9) as u8 {
                cells = &cells[1..];
            }
            if !is_stray {
                self.open += cells;
            }
        }
    }

    fn end(&mut self) {
        if self.open.len() >= FEWEST_CELLS {
            self.last.clone_from(&self.open);
        }
        self.open.clear();
    }
}

/// Splits a line at the words that are not cells, and returns the cells of each piece. A whole grid in one word is a
/// piece of its own.
fn pieces_of(line: &str) -> Vec<String> {
    let line =
        [" -1", ",-1", "[-1"].iter().fold(line.replace(':', " : "), |line, blank| line.replace(blank, " ."));
    let words = line.split(|c: char| !(c.is_alphanumeric() || is_cell(c) || c == ':'));
    let mut pieces = vec![String::new()];
    for word in words.filter(|word| !word.is_empty()).map(cell_word) {
        let fits = |word: &&str| matches!(word.len(), 1 | 3 | 9 | 27 | CELLS) && word.chars().all(is_cell);
        match [Some(word), word.strip_suffix('.')].into_iter().flatten().find(fits) {
            Some(cells) if cells.len() < CELLS => {
                if let Some(piece) = pieces.last_mut() {
                    *piece += cells;
                }
            }
            whole => {
                let damaged = Some(word).filter(|word| word.chars().all(is_cell));
                pieces.extend([whole.or(damaged).unwrap_or_default().into(), String::new()]);
            }
        }
    }
    pieces
}

/// Whether `c` is a cell of an answer. Unlike in a list, dashes and asterisks are not: in a reply they are Markdown.
fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || "._xX?".contains(c)
}

/// Strips a label such as `Row 3:`, `r3 =` or `3.` from the start of a line.
fn without_row_label(line: &str) -> &str {
    let rest = line.trim_start_matches([' ', '\t', '-', '*']);
    let name = ["Row", "row", "R", "r"].iter().find_map(|name| rest.strip_prefix(name));
    let after = name.unwrap_or(rest).trim_start().strip_prefix(|c: char| c.is_ascii_digit());
    let marks = [":", ")", ". ", "=", " =", "**:"];
    after.and_then(|after| marks.iter().find_map(|mark| after.strip_prefix(mark))).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Solutions, solve};

    #[test]
    fn the_last_grid_of_a_reply_is_its_answer() {
        let puzzle = Puzzle::random_minimal(1);
        let Solutions::One(solution) = solve(&puzzle) else { unreachable!() };
        let line = solution.to_string();
        let digits = |row: usize, between: &str| {
            Vec::from_iter(line[9 * row..][..9].chars().map(String::from)).join(between)
        };
        let rows = |row: &dyn Fn(usize) -> String, between| Vec::from_iter((0..9).map(row)).join(between);
        for reply in [
            format!(" {line}\n"),
            format!("The 9x9 puzzle {puzzle} has 1 solution: **{line}**."),
            format!("It is {line}."),
            format!(
                "Solution for puzzle 1:\n{}\n\n3 passes were needed",
                rows(&|row| digits(row, " "), "\n")
            ),
            format!("Puzzle 1: {}", rows(&|row| digits(row, " "), " ")),
            format!(
                "1 2 3 4 5 6 7 8 9\n{}",
                rows(&|row| format!("{} | {}", row + 1, digits(row, " ")), "\n")
            ),
            rows(&|row| digits(row, ",\n"), ",\n"),
            format!("<answer>\n{}\n</answer> in 3 steps", rows(&|row| digits(row, " "), "\n")),
            format!("[{}].", rows(&|row| format!("[{}]", digits(row, ", ")), ",")),
            rows(&|row| format!("Row {}: {}", row + 1, digits(row, "")), "\r\n"),
            rows(&|row| format!("{}. {}", row + 1, digits(row, " ")), "\\n"),
            rows(&|row| format!("| {} |", digits(row, " | ")), "\n|---|---|\n"),
            format!("{}\n\n{}", "0 ".repeat(81), rows(&|row| digits(row, ".0,") + ".0", "\n")),
        ] {
            assert_eq!(read_answer(&reply), Some(solution.clone()), "{reply}");
        }
        assert_eq!(read_answer(&format!("[{}]", ["-1"; 81].join(", "))).unwrap().clues(), 0);
        assert_eq!(read_answer(&format!("{line} or else {puzzle}")), Some(puzzle));
        for reply in
            [String::new(), "no idea".into(), format!("{line}1"), format!("{line}, no: {}", &line[1..])]
        {
            assert_eq!(read_answer(&reply), None, "{reply}");
        }
    }
}
