//! Decides what each line of a text is: a puzzle, a row of a table or a grid, a comment, or something else.

mod grid;
mod quoted;
mod remarks;
mod row;
mod transcript;

use std::sync::Arc;

use super::batch::Batch;
use super::error::Refusal;
use super::latest::Latest;
use super::options::ReadOptions;
use super::parse::cause::{Cause, Reading};
use super::parse::columns::missing;
use super::parse::lines::{Line, decode};
use super::parse::{is_cell, is_ornament, is_rule, read_at, read_cells, read_line, start_of_cells};
use super::table::{SEPARATORS, TableReader};
use crate::solver::Puzzle;
use grid::Grids;
use quoted::{OpenRow, Quote};
use remarks::{comment, is_column_numbers, is_date};
use row::{GridRow, RowKind};

/// The most lines of text before the first row that are remembered as possible headers.
const MAX_TITLES: usize = 16;

/// The parser for lines of text. Most lines take the fast path, [`usual`](Self::usual). Any other line is tried in
/// turn as part of a quoted field, a comment, a whole puzzle, a row of a grid and a damaged puzzle, and is otherwise
/// skipped.
pub(super) struct TextReader {
    options: ReadOptions,
    pub header: Option<Arc<str>>,
    /// The lines before the first record, one of which may prove to be a header. Each has its number, its text, and
    /// whether it is a comment, which is not counted as skipped.
    titles: Vec<(u64, String, bool)>,
    shape: ListShape,
    grids: Grids,
    /// A row whose quoted field continues on the next line.
    unfinished: Option<OpenRow>,
}

#[derive(Clone)]
enum ListShape {
    Unknown,
    /// One puzzle on each line, with the byte offset at which the latest puzzle started in its line.
    Lines(usize),
    Table(TableReader),
}

impl TextReader {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let grids = Grids::new(options.originals);
        let options = options.clone();
        Self { options, header: None, titles: Vec::new(), shape: ListShape::Unknown, grids, unfinished: None }
    }

    #[inline]
    pub(super) fn read(&mut self, line: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let text = line.text.unwrap_or_default();
        let Some(puzzle) = self.usual(text) else { return self.read_unusual(line, batch) };
        batch.push(line.number, Ok(puzzle));
        if self.options.originals {
            batch.add_original(&decode(text), "\n");
        }
        if let ListShape::Table(table) = &self.shape {
            table.keep(text, batch);
        }
        Ok(())
    }

    /// The fast path: returns the puzzle of a line that is one sound record in the expected place, and notes it as
    /// the latest record. For any other line it returns `None` and changes nothing.
    #[inline(always)]
    pub(super) fn usual(&mut self, text: &[u8]) -> Option<Puzzle> {
        let puzzle = match &self.shape {
            _ if !self.is_between_records() => None,
            ListShape::Lines(start) => read_at(text, *start),
            ListShape::Table(table) => table.read_usual(text),
            ListShape::Unknown => None,
        };
        puzzle.filter(|puzzle| self.grids.latest.admit_quickly(puzzle))
    }

    #[inline(always)]
    fn is_between_records(&self) -> bool {
        self.grids.is_idle() && self.unfinished.is_none() && self.grids.latest.admits_puzzles()
    }

    pub(super) fn latest(&self) -> &Latest {
        &self.grids.latest
    }

    pub(super) fn set_latest(&mut self, latest: Latest) {
        self.grids.latest = latest;
    }

    /// Whether a chunk can start after `line`. If so, a [copy](Self::copy) of this parser reads on exactly as this
    /// one would, as long as the copy meets no grid and its [`Latest`] stays certain.
    pub(super) fn is_at_rest(&self, line: u64) -> bool {
        self.has_shape() && self.titles.is_empty() && self.is_between_records() && self.grids.is_at_rest(line)
    }

    /// A parser for a chunk. It knows the list's shape and header, but nothing of the records so far.
    pub(super) fn copy(&self) -> Self {
        let mut copy =
            Self { header: self.header.clone(), shape: self.shape.clone(), ..Self::new(&self.options) };
        copy.set_latest(Latest::unknown());
        copy
    }

    /// Whether this copy still has the shape of `original`. Only the offset of the puzzle in its line can have
    /// changed.
    pub(super) fn has_same_shape(&self, original: &Self) -> bool {
        !matches!((&self.shape, &original.shape), (ListShape::Lines(a), ListShape::Lines(b)) if a != b)
    }

    pub(super) fn has_met_a_grid(&self) -> bool {
        self.grids.has_had_rows
    }

    /// Whether a line of 81 cells with a blank would be a [usual](Self::usual) one.
    pub(super) fn expects_bare_puzzles(&self) -> bool {
        matches!(self.shape, ListShape::Lines(0)) && self.is_between_records()
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        if let Some(row) = self.unfinished.take() {
            self.read_apart(&row, batch)?;
        }
        self.skip_titles(0, batch);
        self.grids.finish(batch);
        Ok(())
    }

    #[cold]
    fn read_unusual(&mut self, Line { number, text }: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(bytes) = text else {
            self.finish(batch)?;
            if let Some(malformed) = self.grids.latest.admit(number, Err(Cause::TooLong), batch) {
                batch.push(number, malformed);
            }
            return Ok(());
        };
        let decoded = decode(bytes);
        // Files joined with `cat` have byte order marks on later lines too.
        let line = decoded.trim_matches(['\u{feff}', '\x1a']);
        let Some(mut row) = self.unfinished.take() else { return self.begin_row(number, line, batch) };
        match row.add(line) {
            Quote::Open => self.unfinished = Some(row),
            Quote::Closed => self.read_joined(&row, batch)?,
            Quote::Stray => {
                // This line showed that the quote was a stray one. It may open a quoted field of its own, so it is
                // read afresh.
                row.text.truncate(row.text.len() - line.len() - 1);
                self.read_apart(&row, batch)?;
                self.begin_row(number, line, batch)?;
            }
        }
        Ok(())
    }

    /// Reads a line, or holds it back if it ends within a quoted field.
    fn begin_row(&mut self, number: u64, line: &str, batch: &mut Batch) -> Result<(), Refusal> {
        self.unfinished = match &self.shape {
            ListShape::Table(table) => OpenRow::begun_by(number, line, &[table.separator]),
            ListShape::Unknown if line.matches('"').count() % 2 == 1 => {
                OpenRow::begun_by(number, line, &SEPARATORS)
            }
            _ => None,
        };
        if self.unfinished.is_some() { Ok(()) } else { self.read_whole(number, line, batch) }
    }

    /// Reads the lines of `row` one by one, since its quote did not open a field after all.
    fn read_apart(&mut self, row: &OpenRow, batch: &mut Batch) -> Result<(), Refusal> {
        row.lines().try_for_each(|(number, line)| self.read_whole(number, line, batch))
    }

    /// Reads the lines of `row` as one row, now that its quoted field has closed.
    fn read_joined(&mut self, row: &OpenRow, batch: &mut Batch) -> Result<(), Refusal> {
        // A quoted block of whole lines, such as a string in a program, is not a table.
        if !self.has_shape() && row.is_one_field() {
            return self.read_apart(row, batch);
        }
        self.read_whole(row.first_line, &row.text, batch)?;
        // Two stray quotes would hide the rows between them, so count such rows as skipped.
        if let ListShape::Table(table) = &self.shape {
            let is_row = |line: &str| table.is_as_wide(line) && matches!(table.read(line), Some(Ok(_)));
            for (number, _) in row.lines().filter(|(_, line)| is_row(line)).skip(1) {
                batch.skip(number, "a row within the quotes of the row before it");
            }
        }
        Ok(())
    }

    /// Decides whether the text is a table or plain lines, if `line` holds a puzzle.
    fn detect_shape(&mut self, line: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if read_line(line).is_none() {
            return Ok(());
        }
        let titles: Vec<_> =
            self.titles.iter().map(|(_, title, _)| comment(title).unwrap_or(title)).collect();
        let mut table = TableReader::detect(&titles, line, &self.options);
        if comment(line).is_some() {
            // The line starts like a comment. It is a row only if it fits a real header, and not if it is an example
            // within a block of comments.
            let is_remark = |place: usize| self.titles[place].2 && titles[place].starts_with(' ');
            let is_row = |(table, header): &(TableReader, Option<usize>)| {
                table.is_row_after_all(line) && table.separator != b' ' && !header.is_some_and(is_remark)
            };
            let Some(found) = table.ok().flatten().filter(is_row) else { return Ok(()) };
            table = Ok(Some(found));
        }
        self.shape = match table? {
            Some((table, header)) => {
                self.header = header.map(|place| self.titles.remove(place).1.into());
                ListShape::Table(table)
            }
            None => ListShape::Lines(0),
        };
        self.skip_titles(0, batch);
        Ok(())
    }

    /// Handles a line that starts like a comment. Returns false, and does nothing, if the line is really a row of a
    /// table or a grid.
    fn read_comment(&mut self, number: u64, line: &str, batch: &mut Batch) -> bool {
        let table = if let ListShape::Table(table) = &self.shape { Some(table) } else { None };
        let is_marked_row =
            self.grids.is_in_a_grid() && !line.contains("# ") && GridRow::annotated(number, line).is_some();
        if is_marked_row || table.is_some_and(|table| table.is_row_after_all(line)) {
            return false;
        }
        // A comment that may have been meant as a record is counted as skipped.
        let is_counted =
            table.is_some_and(|table| table.is_as_wide(line)) || matches!(read_line(line), Some(Ok(_)));
        self.grids.blank_line(batch);
        if self.grids.is_idle() {
            self.grids.latest.note_title(line);
        }
        self.note_text(number, line, !is_counted, batch);
        true
    }

    /// Reads a complete line, or a row whose lines have been joined.
    fn read_whole(&mut self, number: u64, line: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if !self.has_shape() {
            self.detect_shape(line, batch)?;
        }
        self.grids.transcribe(number, line);
        if comment(line).is_some() && self.read_comment(number, line, batch) {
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
            // A grid has no columns, so it is an error if the user asked for one.
            let required = self.options.column.as_ref().filter(|_| !self.options.column_may_lack);
            return match self.options.keep.first().or(required) {
                Some(name) if self.grids.is_in_a_grid() => Err(missing(name, &[])),
                _ => Ok(()),
            };
        };
        self.skip_titles(0, batch);
        self.grids.finish(batch);
        self.grids.forget_up_to(number);
        let Some(reading) = self.grids.latest.admit(number, reading, batch) else { return Ok(()) };
        batch.push(number, reading);
        if self.options.originals {
            batch.add_original(line, "\n");
        }
        if let ListShape::Table(table) = &self.shape {
            table.keep(line.as_bytes(), batch);
        }
        Ok(())
    }

    /// Handles a line without a whole puzzle: a row of a grid, a rule, an empty line or other text. Returns a record
    /// only if the line seems to be a damaged puzzle.
    fn read_fragment(&mut self, number: u64, line: &str, batch: &mut Batch) -> Option<Reading> {
        let row = GridRow::read(number, line).filter(|_| !matches!(self.shape, ListShape::Table(_)));
        let (cells, kind) = row.as_ref().map_or((0, RowKind::Plain), |row| (row.cells.len(), row.kind));
        let bare = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        // A count, a date or a page number, unless it stands among rows.
        let is_number =
            !bare.is_empty() && bare.len() <= 10 && bare.parse::<f64>().is_ok() && bare.len() != 9;
        let is_text = is_number || is_date(bare) || is_column_numbers(bare) || is_ornament(bare);
        let is_row = match kind {
            RowKind::OnlyDashes | RowKind::EmptyFields => cells == 9,
            _ if is_rule(line) => false,
            RowKind::Misspelt(_) => cells == 9,
            _ if self.grids.is_in_a_grid() => (2..=16).contains(&cells),
            // A date such as `1.10.2019` has nine cells too, but no real row has both dots and zeros.
            _ if cells == 9 => !(bare.len() == 9 && bare.contains('0') && is_date(bare)),
            _ => (4..=16).contains(&cells) && !is_text && !self.has_shape(),
        };
        match row {
            Some(row) if is_row => {
                self.skip_titles(0, batch);
                self.grids.push(row, batch);
            }
            _ if bare.is_empty() => self.grids.blank_line(batch),
            _ if is_rule(line) => {}
            _ if !is_text && bare.len() > 3 && (cells > 16 || bare.chars().all(is_cell)) => {
                let cells: String = bare.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).collect();
                return Some(read_cells(&cells, 0));
            }
            _ => {
                self.grids.finish(batch);
                self.grids.latest.note_text(line);
                self.note_text(number, line, false, batch);
            }
        }
        None
    }

    fn has_shape(&self) -> bool {
        !matches!(self.shape, ListShape::Unknown)
    }

    fn note_text(&mut self, number: u64, text: &str, is_comment: bool, batch: &mut Batch) {
        self.titles.push((number, text.to_owned(), is_comment));
        self.skip_titles(if self.has_shape() { 0 } else { MAX_TITLES }, batch);
    }

    /// Drops all but the latest `spared` titles, and counts those that are not comments as skipped.
    fn skip_titles(&mut self, spared: usize, batch: &mut Batch) {
        for (number, text, is_comment) in self.titles.drain(..self.titles.len().saturating_sub(spared)) {
            if !is_comment {
                batch.skip(number, &text);
            }
        }
    }
}
