//! Finds the grids and the counts in what a solver printed.

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use crate::solver::Puzzle;

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 1 << 16;
const LONGEST_TEXT: usize = 300;
/// So many cells were meant as a grid, or as one of its rows.
const ABOUT_A_GRID: RangeInclusive<usize> = 60..=100;
const ABOUT_A_ROW: RangeInclusive<usize> = 7..=11;

/// A line, or the nine rows of a grid.
pub(super) struct Printed {
    /// Cut to a length that can be shown.
    pub text: String,
    /// If it is or resembles a grid: digits, `.` for a blank, and perhaps a stray symbol. Else it is empty.
    pub cells: Vec<u8>,
    pub count: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    /// Such as `2 solutions`, or a number that has nothing but grids beside it. It may be something else, such as a time.
    Number(u64),
    /// Such as `No solution`.
    Denial,
}

impl Count {
    pub(super) fn solutions(self) -> u64 {
        if let Self::Number(solutions) = self { solutions } else { 0 }
    }
}

impl Printed {
    fn new(text: &[u8], cells: impl IntoIterator<Item = u8>, count: Option<Count>) -> Self {
        let text = text.trim_ascii();
        let cells = cells.into_iter().map(|cell| if cell == b'0' { b'.' } else { cell }).collect();
        Self { text: String::from_utf8_lossy(&text[..text.len().min(LONGEST_TEXT)]).into(), cells, count }
    }

    /// If it has 81 digits.
    pub(super) fn grid(&self) -> Option<Puzzle> {
        Puzzle::from_line(self.cells[..].try_into().ok()?)
            .filter(|_| self.cells.iter().all(u8::is_ascii_digit))
    }
}

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.')
}

/// What a solver printed for so many `puzzles`. Of a flood, only the start is kept.
pub(super) fn read(mut text: impl BufRead, puzzles: usize) -> io::Result<Vec<Printed>> {
    let is_decoration = |byte: &u8| b" \t\r\n,;|+-=[]".contains(byte) || !byte.is_ascii();
    let most = 20 * puzzles + 4096;
    let mut others_left = 4 * puzzles + 64;
    let mut all = Vec::new();
    let mut rows: Vec<Vec<u8>> = Vec::new();
    let mut line = Vec::new();
    while all.len() < most && text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        // The last grid of the line counts, since the puzzle may be echoed before it.
        let full = line.rsplit(|byte| !matches!(byte, b'1'..=b'9')).find(|run| run.len() == 81);
        let run =
            full.or_else(|| line.rsplit(|byte| !is_cell(byte)).find(|run| ABOUT_A_GRID.contains(&run.len())));
        let symbols = || line.iter().filter(|byte| !is_decoration(byte));
        // One stray symbol makes a damaged row, and no other text.
        let is_bare = run.is_none()
            && (symbols().all(is_cell)
                || symbols().count() == 9 && symbols().filter(|it| is_cell(it)).count() == 8);
        let cells = run.map_or_else(|| symbols().filter(|_| is_bare).copied().collect(), Vec::from);
        let is_row = ABOUT_A_ROW.contains(&cells.len());
        let is_rule = is_bare && cells.is_empty();
        if is_row {
            rows.push(cells.clone());
        }
        take_grids(&mut rows, if is_row || is_rule { 2 * 9 } else { 1 }, &mut all);
        if ABOUT_A_GRID.contains(&cells.len()) {
            all.push(Printed::new(&line, cells, count_in(&line)));
        } else if !(is_row || is_rule) && others_left > 0 {
            others_left -= 1;
            all.push(Printed::new(&line, [], count_in(&line)));
        }
        line.clear();
    }
    take_grids(&mut rows, 1, &mut all);
    Ok(all)
}

/// Takes grids from the front for as long as there are `fewest` rows. A line may have been taken for a row, or a row been
/// missed, so the rows are cut before a sound grid where there is one.
fn take_grids(rows: &mut Vec<Vec<u8>>, fewest: usize, all: &mut Vec<Printed>) {
    let joined = |rows: &[Vec<u8>]| {
        let cells = Some(rows.concat()).filter(|cells| ABOUT_A_GRID.contains(&cells.len()));
        Printed::new(&rows.join(&b' '), cells.unwrap_or_default(), None)
    };
    while rows.len() >= fewest {
        let is_sound = |nine: &[Vec<u8>]| joined(nine).grid().is_some_and(|grid| grid.clash().is_none());
        let before_sound = rows.windows(9).take(9).position(is_sound).filter(|&start| start > 0);
        let taken = before_sound.unwrap_or(9).min(rows.len());
        all.push(joined(&rows[..taken]));
        rows.drain(..taken);
    }
}

fn count_in(line: &[u8]) -> Option<Count> {
    // Most lines are a grid alone.
    if line.trim_ascii().len() == 81 && line.trim_ascii().iter().all(is_cell) {
        return None;
    }
    let words = line
        .split(|byte| !(byte.is_ascii_alphanumeric() || *byte == b'.'))
        .filter(|word| word.len() < *ABOUT_A_GRID.start());
    let words = words.map(|word| String::from_utf8_lossy(word).trim_end_matches('.').to_lowercase());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let number = |word: &str| word.parse().ok().map(Count::Number);
    let in_pair = |pair: &[String]| match [&*pair[0], &*pair[1]] {
        ["no", "solution" | "solutions"] => Some(Count::Denial),
        ["is", "unique"] => Some(Count::Number(1)),
        [word, "solution" | "solutions"] | ["solutions" | "count", word] => number(word),
        _ => None,
    };
    match &words[..] {
        [word] if word == "unsolvable" => Some(Count::Denial),
        [word] => number(word),
        _ => words.windows(2).find_map(in_pair),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grids(text: &str) -> Vec<Puzzle> {
        read(text.as_bytes(), 9).unwrap().iter().filter_map(Printed::grid).collect()
    }

    #[test]
    fn grids_are_found_in_the_usual_layouts() {
        let puzzle = Puzzle::random_minimal(1);
        let grid = crate::solver::solve(&puzzle).only().unwrap().to_string();
        let spaced = |digits: &str| digits.chars().map(|digit| format!(" {digit}")).collect::<String>();
        let row = |row: usize| [0, 3, 6].map(|at| spaced(&grid[row * 9 + at..][..3])).join(" |") + "\r\n";
        let ruled = [0, 3, 6].map(|top| (top..top + 3).map(row).collect::<String>()).join("---+---+---\n");
        let zeros = puzzle.to_string().replace('.', "0");
        let layouts = [
            grid.clone(),
            format!("1\n{zeros},{grid}\n"),
            format!("{puzzle}:1:{grid}"),
            format!("0.0012345\n{ruled}"),
            spaced(&grid),
            format!("It is {grid}."),
        ];
        for text in layouts {
            assert_eq!(
                grids(&format!("solver 1.2\n{text}\n\n12 solved in 0.31 s\n")),
                [grid.parse().unwrap()],
                "{text}"
            );
        }
        assert_eq!(grids(&format!("{zeros}\n{grid}1\n")), []);
    }

    #[test]
    fn a_damaged_row_spoils_only_its_own_grid() {
        let grid = crate::solver::solve(&Puzzle::random_minimal(1)).only().unwrap().to_string();
        let rows = String::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])));
        for damage in ["?", "x", "", "0", "no row"] {
            let damaged = format!("{}{damage}{}", &rows[..33], &rows[34..]);
            assert_eq!(grids(&format!("{rows}{damaged}{rows}{rows}")).len(), 3, "{damage}");
        }
    }

    #[test]
    fn counts_are_found_as_numbers_and_in_words() {
        let grid = "1".repeat(81);
        for text in [
            format!("{grid}:2:{grid}"),
            "2".into(),
            "There are 2 solutions.".into(),
            format!("{grid} count=2"),
        ] {
            assert_eq!(count_in(text.as_bytes()), Some(Count::Number(2)), "{text}");
        }
        assert_eq!(count_in(b"No solution!"), Some(Count::Denial));
        for text in [
            format!("{grid} 0.25"),
            "Solution 2:".into(),
            format!("7 {grid} 12"),
            "no unique solution".into(),
        ] {
            assert_eq!(count_in(text.as_bytes()), None, "{text}");
        }
    }
}
