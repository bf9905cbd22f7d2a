//! Decides what each line of a text is: a puzzle, a row of a table or a grid, a comment, or something else.

mod grid;
mod row;
mod transcript;

use std::sync::Arc;

use super::batch::Batch;
use super::parse::cause::{Cause, Reading};
use super::parse::columns::missing;
use super::parse::lines::{Line, MAX_LINE_BYTES, decode};
use super::parse::{is_cell, is_rule, read_at, read_cells, read_line, start_of_cells};
use super::table::TableReader;
use super::{ReadOptions, Refusal};
use crate::solver::Puzzle;
use grid::Grids;
use row::{GridRow, RowKind};

/// How far before the first row a header may stand.
const MAX_TITLES: usize = 16;

pub(super) struct TextReader {
    options: ReadOptions,
    pub header: Option<Arc<str>>,
    /// The lines before the first record, each with whether it is a comment. One may prove to be a header.
    titles: Vec<(u64, String, bool)>,
    shape: ListShape,
    grids: Grids,
    /// A row whose quoted field goes on.
    unfinished: Option<(u64, String)>,
}

#[derive(Clone)]
enum ListShape {
    Unknown,
    /// With the place in its line of the latest puzzle.
    Lines(usize),
    Table(TableReader),
}

impl TextReader {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let (options, grids) = (options.clone(), Grids::new(options.originals));
        Self { options, header: None, titles: Vec::new(), shape: ListShape::Unknown, grids, unfinished: None }
    }

    #[inline]
    pub(super) fn read(&mut self, line: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let text = line.text.unwrap_or_default();
        let Some(puzzle) = self.usual(text) else { return self.read_unusual(line, batch) };
        batch.push(line.number, Ok(puzzle));
        if self.options.originals {
            batch.quote(&decode(text), "\n");
        }
        if let ListShape::Table(table) = &self.shape {
            table.keep(text, batch);
        }
        Ok(())
    }

    /// The puzzle of a line that is one sound record, and leaves all else as it is.
    #[inline(always)]
    pub(super) fn usual(&self, text: &[u8]) -> Option<Puzzle> {
        match &self.shape {
            _ if !self.grids.is_idle() || self.unfinished.is_some() => None,
            ListShape::Lines(start) => read_at(text, *start),
            ListShape::Table(table) => table.read_usual(text).filter(|_| !text.starts_with(b"# ")),
            ListShape::Unknown => None,
        }
    }

    /// Whether a [copy](Self::copy) would read on after `line` as this would, for as long as it meets no grid.
    pub(super) fn is_at_rest(&self, line: u64) -> bool {
        self.has_lines() && self.titles.is_empty() && self.unfinished.is_none() && self.grids.is_at_rest(line)
    }

    /// A reader that knows the list's shape, and nothing else of it.
    pub(super) fn copy(&self) -> Self {
        Self { header: self.header.clone(), shape: self.shape.clone(), ..Self::new(&self.options) }
    }

    /// Whether it still looks for puzzles where `original` does. Nothing else of a known shape can change.
    pub(super) fn looks_where(&self, original: &Self) -> bool {
        !matches!((&self.shape, &original.shape), (ListShape::Lines(a), ListShape::Lines(b)) if a != b)
    }

    pub(super) fn has_met_a_grid(&self) -> bool {
        self.grids.has_had_rows
    }

    /// Whether a line of 81 cells would be one puzzle and leave all else as it is.
    pub(super) fn expects_bare_puzzles(&self) -> bool {
        matches!(self.shape, ListShape::Lines(0)) && self.grids.is_idle() && self.unfinished.is_none()
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        if let Some((number, row)) = self.unfinished.take() {
            self.read_whole(number, &row, batch)?;
        }
        self.skip_titles(0, batch);
        self.grids.finish(batch);
        Ok(())
    }

    #[cold]
    fn read_unusual(&mut self, Line { number, text }: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(bytes) = text else {
            self.finish(batch)?;
            batch.push(number, Err(Cause::TooLong));
            return Ok(());
        };
        let decoded = decode(bytes);
        // Files joined with `cat` have byte order marks on later lines too.
        let line = decoded.trim_matches(['\u{feff}', '\x1a']);
        if let ListShape::Unknown = self.shape {
            self.detect_shape(line, batch)?;
        }
        let ListShape::Table(table) = &self.shape else { return self.read_whole(number, line, batch) };
        // A stray quote must not swallow the rows after it.
        let is_new_row = matches!(table.read(line), Some(Ok(_)));
        let (number, row) = match self.unfinished.take() {
            Some((first, row)) if !is_new_row && row.len() < MAX_LINE_BYTES / 16 => {
                (first, row + "\n" + line)
            }
            Some((first, row)) => {
                self.read_whole(first, &row, batch)?;
                (number, line.to_owned())
            }
            None => (number, line.to_owned()),
        };
        if matches!(&self.shape, ListShape::Table(table) if table.is_unfinished(row.as_bytes())) {
            self.unfinished = Some((number, row));
            return Ok(());
        }
        self.read_whole(number, &row, batch)
    }

    /// The first line with a puzzle tells whether this is a table.
    fn detect_shape(&mut self, line: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if comment(line).is_some() || read_line(line).is_none() {
            return Ok(());
        }
        let titles: Vec<_> =
            self.titles.iter().map(|(_, title, _)| comment(title).unwrap_or(title)).collect();
        self.shape = match TableReader::detect(&titles, line, &self.options)? {
            Some((table, header)) => {
                self.header = header.map(|place| self.titles.remove(place).1.into());
                ListShape::Table(table)
            }
            None => ListShape::Lines(0),
        };
        self.skip_titles(0, batch);
        Ok(())
    }

    fn read_whole(&mut self, number: u64, line: &str, batch: &mut Batch) -> Result<(), Refusal> {
        self.grids.transcribe(number, line);
        if comment(line).is_some() {
            self.grids.blank_line(batch);
            self.note_text(number, line, true, batch);
            return Ok(());
        }
        let reading = match &mut self.shape {
            ListShape::Table(table) => table.read(line),
            ListShape::Lines(start) => {
                *start = start_of_cells(line).unwrap_or(*start);
                read_line(line)
            }
            ListShape::Unknown => None,
        };
        let Some(reading) = reading.or_else(|| self.read_fragment(number, line, batch)) else {
            let asked = self.options.keep.first().or(self
                .options
                .column
                .as_ref()
                .filter(|_| !self.options.column_may_lack));
            return asked
                .filter(|_| self.grids.is_in_a_grid())
                .map_or(Ok(()), |name| Err(missing(name, &[])));
        };
        self.skip_titles(0, batch);
        self.grids.finish(batch);
        self.grids.forget_up_to(number);
        batch.push(number, reading);
        if self.options.originals {
            batch.quote(line, "\n");
        }
        if let ListShape::Table(table) = &self.shape {
            table.keep(line.as_bytes(), batch);
        }
        Ok(())
    }

    /// Takes a line without a whole puzzle. Returns a record if it is the remains of one.
    fn read_fragment(&mut self, number: u64, line: &str, batch: &mut Batch) -> Option<Reading> {
        let row = GridRow::read(number, line).filter(|_| !matches!(self.shape, ListShape::Table(_)));
        let (cells, kind) = row.as_ref().map_or((0, RowKind::Plain), |row| (row.cells.len(), row.kind));
        let bare = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        // A count, a date or a page number, unless it stands among rows.
        let is_number =
            !bare.is_empty() && bare.len() <= 10 && bare.parse::<f64>().is_ok() && bare.len() != 9;
        let is_row = match kind {
            RowKind::OnlyDashes | RowKind::EmptyFields => cells == 9,
            _ if is_rule(line) => false,
            RowKind::Misspelt(_) => cells == 9,
            _ if self.grids.is_in_a_grid() => (2..=16).contains(&cells),
            _ => {
                cells == 9 || ((4..=16).contains(&cells) && !is_number && !is_date(bare) && !self.has_lines())
            }
        };
        match row {
            Some(row) if is_row => {
                self.skip_titles(0, batch);
                self.grids.push(row, batch);
            }
            _ if bare.is_empty() => self.grids.blank_line(batch),
            _ if is_rule(line) => {}
            _ if !is_number
                && !is_date(bare)
                && bare.len() > 3
                && (cells > 16 || bare.chars().all(is_cell)) =>
            {
                let cells: String = bare.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).collect();
                return Some(read_cells(&cells, 0));
            }
            _ => {
                self.grids.finish(batch);
                self.note_text(number, line, false, batch);
            }
        }
        None
    }

    fn has_lines(&self) -> bool {
        !matches!(self.shape, ListShape::Unknown)
    }

    fn note_text(&mut self, number: u64, text: &str, is_comment: bool, batch: &mut Batch) {
        self.titles.push((number, text.to_owned(), is_comment));
        self.skip_titles(if self.has_lines() { 0 } else { MAX_TITLES }, batch);
    }

    /// Counts all but the latest few titles as skipped.
    fn skip_titles(&mut self, spared: usize, batch: &mut Batch) {
        for (number, text, is_comment) in self.titles.drain(..self.titles.len().saturating_sub(spared)) {
            if !is_comment {
                batch.skip(number, &text);
            }
        }
    }
}

/// The text of a comment, which a spreadsheet may have put in quotes.
fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches('"');
    ["#", "%", "//"].iter().find_map(|mark| line.strip_prefix(mark))
}

fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['-', '.', ':', ' ']).collect();
    parts.len() >= 3 && parts.iter().all(|part| matches!(part.len(), 2 | 4) && part.parse::<u16>().is_ok())
}
