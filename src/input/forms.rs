//! Decides, line by line, which form an input has.

use std::collections::VecDeque;

use super::batch::Batch;
use super::document::Document;
use super::grid::{Row, read_grid, read_row};
use super::lines::Line;
use super::parse::{Cause, Reading, is_full, is_rule, read_cells, read_line};
use super::table::Table;
use crate::solver::Puzzle;

/// Grids with nothing between them are cut into nines once this many rows wait.
const MAX_ROWS: usize = 9 * 1024;

#[derive(Default)]
pub(super) struct Forms {
    /// The choice of `--column`.
    wanted: Option<String>,
    /// A fault that ends the run.
    pub refusal: Option<String>,
    /// Records that no batch has taken yet.
    ready: VecDeque<(u64, Reading)>,
    started: bool,
    has_line_record: bool,
    header: String,
    table: Option<Table>,
    document: Option<Document>,
    /// Consecutive rows, held until it is clear that they make whole grids.
    rows: Vec<Row>,
    row_lines: Vec<u64>,
    last_grid: Option<Puzzle>,
}

impl Forms {
    pub(super) fn new(wanted: Option<String>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Reads a line, and says whether the batch has room for more.
    #[inline]
    pub(super) fn read(&mut self, line: Line, batch: &mut Batch, limit: usize) -> bool {
        if let Some(puzzle) = line.text.and_then(|text| self.read_usual(text)) {
            batch.push_puzzle(line.number, puzzle);
        } else {
            self.read_unusual(line);
            self.drain(batch, limit);
        }
        batch.records() < limit && self.refusal.is_none()
    }

    pub(super) fn drain(&mut self, batch: &mut Batch, limit: usize) {
        while batch.records() < limit {
            match self.ready.pop_front() {
                Some((line, Ok(puzzle))) => batch.push_puzzle(line, puzzle),
                Some((line, Err(cause))) => batch.push_malformed(line, cause),
                None => break,
            }
        }
    }

    #[inline]
    fn read_usual(&self, text: &[u8]) -> Option<Puzzle> {
        if !self.has_line_record || !self.rows.is_empty() {
            return None;
        }
        if let Some(table) = self.table {
            return Puzzle::from_line(table.cells(text)?);
        }
        let (cells, rest) = text.split_first_chunk()?;
        let alone = rest.first().is_none_or(|byte| rest.len() < 70 && b" \t,;#".contains(byte));
        if alone { Puzzle::from_line(cells) } else { None }
    }

    #[cold]
    fn read_unusual(&mut self, Line { number, text }: Line) {
        let Some(bytes) = text.filter(|bytes| !bytes.contains(&0)) else {
            return self.emit(number, Err(if text.is_some() { Cause::NotText } else { Cause::TooLong }));
        };
        let decoded = String::from_utf8_lossy(bytes);
        // Files joined with `cat` have byte order marks on later lines too.
        let line = decoded.trim_start_matches('\u{feff}');
        let text = line.trim();
        let bare = text.trim_start_matches('"');
        if bare.starts_with(['#', '%']) || bare.starts_with("//") || line.trim_matches(' ').is_empty() {
            return self.end_grids();
        }
        if !std::mem::replace(&mut self.started, true) && !text.is_empty() && Document::starts(text) {
            self.document = Some(Document::default());
        }
        if let Some(document) = &mut self.document {
            return document
                .read(text, self.wanted.as_deref(), |reading| self.ready.push_back((number, reading)));
        }
        let mut reading = self.table.map_or_else(|| read_line(line), |table| table.read(line));
        if reading.is_some() && !self.has_line_record {
            match Table::detect(&self.header, line, self.wanted.as_deref()) {
                Ok(table) => self.table = table,
                Err(refusal) => return self.refusal = Some(refusal),
            }
            reading = self.table.and_then(|table| table.read(line)).or(reading);
            self.has_line_record = true;
        }
        match reading {
            Some(reading) => self.emit(number, reading),
            None => self.read_fragment(number, line),
        }
    }

    /// A line without a whole puzzle: a row, a rule, the remains of a puzzle, or a title.
    fn read_fragment(&mut self, number: u64, line: &str) {
        let row = read_row(line);
        let cells = row.as_ref().map_or(0, Vec::len);
        let blank_row = cells == 9 && !line.contains('+') && !matches!(self.rows.len() % 9, 0 | 3 | 6);
        if is_rule(line) && !blank_row {
            return;
        }
        let empty = line.chars().all(|c| ",;\t \"".contains(c));
        let spaced = line.trim().contains([' ', '\t']) && !line.contains(':');
        match row {
            _ if empty && (cells != 9 || self.rows.len().is_multiple_of(9)) => self.end_grids(),
            Some(row)
                if cells == 9
                    || ((7..=11).contains(&cells) && (spaced || !self.rows.len().is_multiple_of(9))) =>
            {
                self.rows.push(row);
                self.row_lines.push(number);
                if self.rows.len() == MAX_ROWS {
                    self.cut_grids();
                }
            }
            Some(_) if cells > 11 || self.has_line_record => {
                let cells: String = line.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).collect();
                self.emit(number, read_cells(&cells, 0));
            }
            _ if self.has_line_record && line.trim() != self.header.trim() => {
                self.emit(number, read_cells(line.trim(), 0));
            }
            _ => {
                self.cut_grids();
                line.clone_into(&mut self.header);
            }
        }
    }

    fn emit(&mut self, line: u64, reading: Reading) {
        self.cut_grids();
        self.ready.push_back((line, reading));
    }

    /// A blank line ends a grid, unless it stands between bands.
    fn end_grids(&mut self) {
        if !matches!(self.rows.len(), 3 | 6) {
            self.cut_grids();
        }
    }

    /// Turns the waiting rows into records. If one is missing, nothing shows where, so no grid is trusted.
    pub(super) fn cut_grids(&mut self) {
        let (rows, lines) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.row_lines));
        if !rows.len().is_multiple_of(9) {
            let cells = rows.concat();
            let lost = rows.len() > 1
                && rows.iter().all(|row| row.len() < 9)
                && cells.iter().all(|cell| cell != ".");
            let cause = if lost { Cause::BlanksLost(cells.len()) } else { Cause::Rows(rows.len()) };
            return self.ready.push_back((lines[0], Err(cause)));
        }
        for (rows, lines) in rows.chunks(9).zip(lines.chunks(9)) {
            let reading = read_grid(rows);
            let previous = std::mem::replace(&mut self.last_grid, reading.clone().ok());
            if !previous.zip(reading.as_ref().ok()).is_some_and(|(puzzle, next)| solves(next, &puzzle)) {
                self.ready.push_back((lines[0], reading));
            }
        }
    }
}

fn solves(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let agree =
        |(full, givens): (&[u8; 81], &[u8; 81])| full.iter().zip(givens).all(|(a, b)| *b == 0 || a == b);
    is_full(grid) && !is_full(puzzle) && grid.cells().zip(puzzle.cells()).is_some_and(agree)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::lines::LineSplitter;

    /// The puzzles and the malformed lines of `text`, which arrives `piece` bytes at a time.
    fn records(mut text: &[u8], piece: usize, limit: usize) -> (Vec<Puzzle>, Vec<u64>) {
        let (mut forms, mut splitter) = (Forms::default(), LineSplitter::default());
        let mut batch = Batch::default();
        while !text.is_empty() && forms.refusal.is_none() {
            let room = batch.records() + limit;
            forms.drain(&mut batch, room);
            if batch.records() < room {
                let bytes = &text[..piece.min(text.len())];
                text = &text[splitter.split(bytes, piece, |line| forms.read(line, &mut batch, room))..];
            }
        }
        forms.cut_grids();
        forms.drain(&mut batch, usize::MAX);
        (batch.puzzles().to_vec(), batch.malformed().iter().map(|bad| bad.line).collect())
    }

    #[test]
    fn forms_are_read_and_neither_damage_nor_cuts_upset_the_reader() {
        let (cells, full) = ("1.3..6.8.".repeat(9), "123456789".repeat(9));
        let mut rng = fastrand::Rng::with_seed(1);
        for text in [
            format!("a1 {cells} ED=1.2\n").repeat(2),
            format!("solution;puzzle\n{full};{cells}\n\"{full}\";\"{cells}\"\n"),
            format!("Grid\n{}", "1.3|..6|.8.\r\n".repeat(18)),
            format!("{{\"solution\":\"{full}\",\"puzzle\":\"{cells}\"}}\n").repeat(2),
            format!("<a><b c='{cells}'/><b>{cells}</b></a>\n"),
        ] {
            let mut bytes = text.into_bytes();
            assert_eq!(records(&bytes, 999, 99), (vec![cells.parse().unwrap(); 2], vec![]));
            for _ in 0..300 {
                let place = rng.usize(..bytes.len());
                bytes[place] = if rng.bool() { rng.u8(..) } else { b"\n\",[]1. "[rng.usize(..8)] };
                assert_eq!(records(&bytes, rng.usize(1..20), 1), records(&bytes, 999, 99));
            }
        }
    }
}
