//! The sheets of an xlsx or ods workbook, each read as the CSV that it would be saved as.

use std::fs::File;
use std::io::{BufReader, Seek};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};

use super::batch::Batch;
use super::detect::{Layout, TableDetector};
use super::error::Refusal;
use super::form::Form;
use super::format::InputFormat;
use super::line_reader::Parser;
use super::options::ReadOptions;
use super::panics::catch_panic;
use super::parse::lines::Line;
use super::table::TableReader;
use super::text::TextReader;

/// The most text in all cells together, as a workbook is held in memory.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// The cells that are not empty, in order, each with its row and column from 0.
type Cells = Vec<(u32, u32, Box<str>)>;

type Sheet = (String, Cells);

pub(super) struct WorkbookReader {
    pub format: InputFormat,
    /// The sheets that are yet to be read, the next one last, each with its name in records.
    sheets: Vec<(Arc<str>, Cells)>,
    options: ReadOptions,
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
        Ok(Self { format, sheets: sheets.into_iter().rev().map(named).collect(), options })
    }

    /// Puts the records of the next sheet into `part`. Returns false if that was the last.
    pub(super) fn read(&mut self, part: &mut Batch) -> Result<bool, Refusal> {
        let Some((name, cells)) = self.sheets.pop() else { return Ok(false) };
        let mut detector = TableDetector::new(&self.options);
        let detected =
            rows(&cells, 0).find_map(|(number, row)| detector.push(Line { number, bytes: &row }).transpose());
        let (mut parser, form, width) = match detected.unwrap_or_else(|| detector.finish(None))? {
            Layout::Table(columns) => {
                let form = columns.form();
                (Parser::Table(TableReader::new(*columns, &self.options)), form, 0)
            }
            // The last columns of a grid may be empty.
            _ => (Parser::Text(TextReader::new(&self.options)), Form::default(), 9),
        };
        rows(&cells, width).try_for_each(|(number, row)| parser.read(Line { number, bytes: &row }, part))?;
        parser.finish(part)?;
        part.form = Form { format: Some(self.format), separator: None, ..form }.into();
        part.file = name;
        Ok(!self.sheets.is_empty())
    }
}

/// Each row's number and its text as CSV, with at least `width` fields unless it has only one value.
fn rows(cells: &Cells, width: u32) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let columns = || cells.iter().map(|&(_, column, _)| column);
    let last = columns().max().unwrap_or(0);
    // Empty columns on the left are a margin, unless they may belong to a grid.
    let first = if last < 9 && width > 0 { 0 } else { columns().min().unwrap_or(0) };
    let width = width.max(last + 1 - first).min(200) as usize;
    let mut next = 0;
    cells.chunk_by(|one, other| one.0 == other.0).flat_map(move |row| {
        let number = u64::from(row[0].0) + 1;
        let mut fields = vec![String::new(); width.max((row[row.len() - 1].1 - first) as usize + 1)];
        for (_, column, text) in row {
            let needs_quotes = text.contains([',', '"', '\n', '\r']);
            let field =
                if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_string() };
            if let Some(slot) = fields.get_mut((column - first) as usize) {
                *slot = field;
            }
        }
        let gap = (std::mem::replace(&mut next, number + 1).max(number.saturating_sub(3)).max(1)..number)
            .map(move |number| (number, vec![b','; width - 1]));
        gap.chain([(number, fields.join(",").into_bytes())])
    })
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
