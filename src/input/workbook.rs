//! The sheets of an xlsx or ods workbook, each read as the CSV that it would be saved as.

use std::fs::File;
use std::io::{BufReader, Seek};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};

use super::batch::{Batch, Malformed};
use super::detect::{Layout, TableDetector};
use super::error::Refusal;
use super::form::Form;
use super::format::InputFormat;
use super::line_reader::Parser;
use super::options::ReadOptions;
use super::panics::catch_panic;
use super::parse::cause::Cause;
use super::parse::lines::Line;
use super::parse::solution::is_full;
use super::table::TableReader;
use super::text::TextReader;
use crate::text::is_formula;

/// The most text in all cells together, as a workbook is held in memory.
const MAX_TEXT_BYTES: usize = 256 << 20;
/// Rows get empty fields up to this many, so that one stray cell far to the right costs little.
const MOST_PADDED: usize = 200;

/// The cells that are not empty, in order, each with its row and column from 0.
type Cells = Vec<(u32, u32, Box<str>)>;

type Sheet = (String, Cells);

pub(super) struct WorkbookReader {
    pub format: InputFormat,
    /// The sheets that are yet to be read, the next one last, each with its name in records.
    sheets: Vec<(Arc<str>, Cells)>,
    options: ReadOptions,
    has_had_sheet: bool,
    has_had_puzzle: bool,
}

impl WorkbookReader {
    pub(super) fn open(file: &File, name: &str, options: &ReadOptions) -> Result<Self, Refusal> {
        let read =
            catch_panic(|| read_sheets(file)).unwrap_or_else(|_| Err(Some("its parts do not fit".into())));
        let (format, mut sheets) = read.map_err(|cause| match cause {
            Some(cause) => {
                format!("the workbook or zip archive is damaged ({cause}); save or download it again")
            }
            None => "it is a zip archive, and no xlsx or ods workbook; pipe it in with `unzip -p`".into(),
        })?;
        if sheets.iter().flat_map(|(_, cells)| cells).map(|(.., text)| text.len()).sum::<usize>()
            > MAX_TEXT_BYTES
        {
            return Err(
                format!("its cells hold over {} MiB of text; save it as CSV", MAX_TEXT_BYTES >> 20).into()
            );
        }
        sheets.retain(|(_, cells)| !cells.is_empty());
        let is_alone = sheets.len() == 1;
        let named =
            |(sheet, cells)| (if is_alone { name.into() } else { format!("{name}[{sheet}]").into() }, cells);
        let options = ReadOptions { format: None, ..options.clone() };
        Ok(Self {
            format,
            sheets: sheets.into_iter().rev().map(named).collect(),
            options,
            has_had_sheet: false,
            has_had_puzzle: false,
        })
    }

    /// Puts the records of the next sheet into `part`. Returns false if that was the last.
    pub(super) fn read(&mut self, part: &mut Batch) -> Result<bool, Refusal> {
        let Some((name, cells)) = self.sheets.pop() else { return Ok(false) };
        let is_one_of_several = self.has_had_sheet || !self.sheets.is_empty();
        self.has_had_sheet = true;
        if is_one_of_several && self.is_aside(&cells) {
            let lines = rows(&cells, false).filter(|(_, row)| row.iter().any(|&byte| byte != b','));
            lines.for_each(|(number, row)| part.skip(number, &String::from_utf8_lossy(&row)));
            part.form = Form { format: Some(self.format), ..Form::default() }.into();
        } else {
            let in_sheet = |refusal| {
                if is_one_of_several { Refusal::from(format!("in {name}, ")).and(refusal) } else { refusal }
            };
            let form = read_sheet(&cells, &self.options, part).map_err(in_sheet)?;
            part.form = Form { format: Some(self.format), separator: None, ..form }.into();
            self.has_had_puzzle |= !part.puzzles().iter().all(is_full);
        }
        part.file = name;
        Ok(!self.sheets.is_empty())
    }

    /// Whether a sheet holds only notes, or the solutions of the sheets before it.
    fn is_aside(&self, cells: &Cells) -> bool {
        let mut batch = Batch::default();
        let options = ReadOptions { offset: self.options.offset, ..ReadOptions::default() };
        let is_stray = |bad: &Malformed| matches!(bad.cause, Cause::Rows(..4) | Cause::Length(..17));
        read_sheet(cells, &options, &mut batch).is_ok()
            && batch.malformed().iter().all(is_stray)
            && batch.puzzles().iter().all(|grid| self.has_had_puzzle && is_full(grid))
    }
}

fn read_sheet(cells: &Cells, options: &ReadOptions, part: &mut Batch) -> Result<Form, Refusal> {
    let mut detector = TableDetector::new(options);
    let detected =
        rows(cells, false).find_map(|(number, row)| detector.push(Line { number, bytes: &row }).transpose());
    let (mut parser, form) = match detected.unwrap_or_else(|| detector.finish(None))? {
        Layout::Table(mut columns) => {
            columns.guards_formulas = true;
            (Parser::Table(TableReader::new(*columns.clone(), options)), columns.form(options))
        }
        _ => (Parser::Text(TextReader::new(options)), Form::default()),
    };
    let may_draw = matches!(parser, Parser::Text(_));
    rows(cells, may_draw).try_for_each(|(number, row)| parser.read(Line { number, bytes: &row }, part))?;
    parser.finish(part).map(|()| form)
}

/// Each row's number and its text as CSV. A sheet that `may_draw` grids gets an empty column on either side and an empty
/// row at its end, since those may belong to a grid.
fn rows(cells: &Cells, may_draw: bool) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let columns = || cells.iter().map(|&(_, column, _)| column as usize);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let margin = usize::from(may_draw && (7..40).contains(&(right - left)));
    let first = left.saturating_sub(margin);
    let width = (right + margin + 1 - first).min(MOST_PADDED);
    let empty = move |number| (number, vec![b','; width - 1]);
    let mut next = 0;
    let end = cells.last().filter(|_| margin > 0).map(|&(row, ..)| empty(u64::from(row) + 2));
    let rows = cells.chunk_by(|one, other| one.0 == other.0).flat_map(move |row| {
        let number = u64::from(row[0].0) + 1;
        let mut fields = vec![String::new(); width.max(row[row.len() - 1].1 as usize + 1 - first)];
        for (_, column, text) in row {
            let text = if is_formula(text) { format!("'{text}") } else { text.to_string() };
            let needs_quotes = text.contains([',', '"', '\n', '\r']);
            fields[*column as usize - first] =
                if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
        }
        let gap = std::mem::replace(&mut next, number + 1).max(number.saturating_sub(3)).max(1)..number;
        gap.map(empty).chain([(number, fields.join(",").into_bytes())])
    });
    rows.chain(end)
}

/// The error is `None` if the archive is no workbook.
fn read_sheets(mut file: &File) -> Result<(InputFormat, Vec<Sheet>), Option<String>> {
    let damage = |error: &dyn std::error::Error| Some(error.to_string());
    let mut sheets = Vec::new();
    let mut bytes = 0;
    let mut add = |cells: &mut Cells, (row, column), value: &Data| {
        let text = cell_text(value);
        bytes += text.len();
        cells.extend((!text.is_empty()).then(|| (row, column, text.into())));
        bytes <= MAX_TEXT_BYTES
    };
    if let Some(mut book) = Xlsx::new(BufReader::new(file)).ok().filter(|book| !book.sheet_names().is_empty())
    {
        let names = book
            .sheets_metadata()
            .iter()
            .filter(|it| it.typ == SheetType::WorkSheet)
            .map(|it| it.name.clone());
        for name in Vec::from_iter(names) {
            // A whole sheet as a range would take memory for every empty cell.
            let mut reader = book.worksheet_cells_reader(&name).map_err(|it| damage(&it))?;
            let mut cells = Cells::new();
            while let Some(cell) = reader.next_cell().map_err(|it| damage(&it))?
                && add(&mut cells, cell.get_position(), &cell.get_value().clone().into())
            {}
            cells.sort_by_key(|&(row, column, _)| (row, column));
            sheets.push((name, cells));
        }
        return Ok((InputFormat::Xlsx, sheets));
    }
    file.rewind().map_err(|it| damage(&it))?;
    let mut book = Ods::new(BufReader::new(file)).map_err(|error| match error {
        calamine::OdsError::FileNotFound(_) | calamine::OdsError::InvalidMime(_) => None,
        error => damage(&error),
    })?;
    for (name, range) in book.worksheets() {
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = Cells::new();
        range
            .used_cells()
            .all(|(row, column, value)| add(&mut cells, (top + row as u32, left + column as u32), value));
        sheets.push((name, cells));
    }
    Ok((InputFormat::Ods, sheets))
}

fn cell_text(value: &Data) -> String {
    match value {
        // This is how a spreadsheet shows 81 digits that it took for a number.
        Data::Float(number) if number.abs() >= 1e21 => format!("{number:E}").replace('E', "E+"),
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
            (.., hour, minute, second, _) if time.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}:{second:02}")
            }
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        Data::DateTime(time) => format!("PT{}S", (time.as_f64() * 86_400_000.0).round() / 1000.0),
        _ => value.to_string(),
    }
}
