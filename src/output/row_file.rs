//! Rows that are passed on, as one file in the format that they came in.

use std::io::{self, IsTerminal};
use std::mem::{replace, take};
use std::sync::Arc;

use super::destination::{Destination, Output};
use super::formats::by_extension;
#[cfg(feature = "arrow")]
use super::table::{PassedRows, difference};
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Form, Heading, spoken_name};
use crate::pipeline::Rows;

const TEXT: &str = "text";
const JSON: &str = "JSON";
const JSON_LINES: &str = "JSON Lines";
const XML: &str = "XML";

/// What a file with each extension must hold.
const PROMISES: &[(&str, &str)] = &[
    ("parquet", "Parquet"),
    ("arrow", "Arrow"),
    ("feather", "Arrow"),
    ("jsonl", JSON_LINES),
    ("ndjson", JSON_LINES),
    ("json", JSON),
    ("xml", XML),
    ("csv", TEXT),
    ("tsv", TEXT),
    ("txt", TEXT),
    ("npy", "NumPy"),
    ("xlsx", "a workbook"),
    ("ods", "a workbook"),
    ("gz", "gzip"),
    ("zst", "zstd"),
];

/// Takes the [`Rows`] that a job passes on, and writes them under their header or schema. A file appears whole or not
/// at all.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Filter, Pipeline};
/// use ninefold::output::RowFile;
///
/// # let folder = tempfile::tempdir()?;
/// # let (all, few) = (folder.path().join("all.csv"), folder.path().join("few.csv"));
/// let (puzzle, empty) = (Puzzle::random_minimal(1), ".".repeat(81));
/// std::fs::write(&all, format!("id,puzzle\n1,{empty}\n2,{puzzle}\n"))?;
///
/// let mut job = Filter::default();
/// job.conditions.tests.push("solutions=1".parse()?);
/// let mut file = RowFile::open(&few.clone().into())?;
/// job.run(&Pipeline::new(None)?, List::from_files([&all]), |rows, _| file.write(rows).map(ControlFlow::Continue))?;
/// file.finish()?;
/// assert_eq!(std::fs::read_to_string(&few)?, format!("id,puzzle\n2,{puzzle}\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RowFile {
    destination: Destination,
    output: Output,
    /// The name and the form of the first input that has shown a puzzle.
    first: Option<(Arc<str>, Arc<Form>)>,
    /// The text before the rows waits for the first, so that a caller who sees no rows knows that nothing is written.
    opening: Vec<u8>,
    closing: Vec<u8>,
    /// If the rows go into a JSON array: what stands before the next one.
    before_item: Option<&'static str>,
    #[cfg(feature = "arrow")]
    table: Option<PassedRows>,
}

impl RowFile {
    /// Starts the file. It does not [check](super::check_apart) the destination against the inputs.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn open(destination: &Destination) -> Result<Self, Error> {
        Ok(Self {
            destination: destination.clone(),
            output: Output::open(destination)?,
            first: None,
            opening: Vec::new(),
            closing: Vec::new(),
            before_item: None,
            #[cfg(feature = "arrow")]
            table: None,
        })
    }

    /// Appends rows.
    ///
    /// # Errors
    ///
    /// Their header or schema differs from that of the first rows, a column cannot be carried, the file's extension
    /// promises another format, or the disk is full.
    pub fn write(&mut self, rows: &Rows) -> Result<(), Error> {
        if let Some((name, form)) = &rows.origin {
            self.take_heading(name, form)?;
        }
        if !rows.text().is_empty() {
            self.output.write(&take(&mut self.opening))?;
            match &mut self.before_item {
                None => self.output.write(rows.text())?,
                Some(before) => {
                    let mut items = Vec::new();
                    for line in rows.text().trim_ascii_end().split(|&byte| byte == b'\n') {
                        items.extend_from_slice(replace(before, ",\n").as_bytes());
                        items.extend_from_slice(line);
                    }
                    self.output.write(&items)?;
                }
            }
        }
        #[cfg(feature = "arrow")]
        if let Some(writer) = &mut self.table {
            rows.tables.iter().try_for_each(|table| writer.write(table, &mut self.output))?;
        }
        Ok(())
    }

    /// Whether it is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    /// Gives the file its name, in place of any earlier one. Without this, nothing is left.
    ///
    /// # Errors
    ///
    /// The disk is full, or the file cannot be renamed.
    pub fn finish(self) -> Result<(), Error> {
        Output::finish_all([self.into_output()?])
    }

    /// Writes the end of the file, so that it can be [finished](Output::finish_all) together with others.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn into_output(mut self) -> Result<Output, Error> {
        self.output.write(&[self.opening, self.closing].concat())?;
        #[cfg(feature = "arrow")]
        if let Some(table) = self.table {
            table.finish(&mut self.output)?;
        }
        Ok(self.output)
    }

    /// The first heading becomes the file's, and every later one must match it.
    fn take_heading(&mut self, name: &Arc<str>, form: &Arc<Form>) -> Result<(), Error> {
        let Some((first_name, first)) = &self.first else { return self.begin(name, form) };
        let fault: Message = match (&first.heading, &form.heading) {
            _ if Arc::ptr_eq(first, form) => return Ok(()),
            (Heading::Nothing, Heading::Nothing) | (Heading::Json { .. }, Heading::Json { .. }) => {
                return Ok(());
            }
            (Heading::Header(ours), Heading::Header(theirs)) if ours == theirs => return Ok(()),
            (Heading::Xml(_, ours), Heading::Xml(_, theirs)) if ours == theirs => return Ok(()),
            #[cfg(feature = "arrow")]
            (Heading::Table(ours), Heading::Table(theirs)) => match difference(ours, theirs) {
                _ if theirs.uncarried.is_some() => return PassedRows::new(theirs).map(drop),
                Some(how) => format!("different schemas ({how})").into(),
                None => return Ok(()),
            },
            #[cfg(feature = "arrow")]
            (Heading::Table(_), _) | (_, Heading::Table(_)) => "different schemas".into(),
            (Heading::Header(_), _) | (_, Heading::Header(_)) => "different headers".into(),
            _ => "different formats".into(),
        };
        let [first, name] = [first_name, name].map(|it| spoken_name(it));
        let remedy = Message::from(
            ", so their rows cannot go into one file; make them alike, or pass on only the puzzles with ",
        )
        .option("whole_rows")
        .and("=false");
        Err(ErrorKind::Input
            .because(Message::from(format!("{first} and {name} have ")).and(fault).and(remedy)))
    }

    fn begin(&mut self, name: &Arc<str>, form: &Arc<Form>) -> Result<(), Error> {
        let promised = self.check_destination(name, &form.heading)?;
        match &form.heading {
            Heading::Header(header) => self.opening = [header, &b"\n"[..]].concat(),
            Heading::Json { is_document: true } if promised != Some(JSON_LINES) => {
                self.opening = b"[".into();
                self.before_item = Some("\n");
                self.closing = b"\n]\n".into();
            }
            Heading::Xml(opening, root) => {
                self.opening = [opening, &b"\n"[..]].concat();
                self.closing = format!("</{root}>\n").into();
            }
            #[cfg(feature = "arrow")]
            Heading::Table(form) => self.table = Some(PassedRows::new(form)?),
            Heading::Nothing | Heading::Json { .. } => {}
        }
        self.first = Some((name.clone(), form.clone()));
        Ok(())
    }

    /// Refuses a file whose extension promises another format, and binary rows on a terminal. Returns the promise.
    fn check_destination(&self, input: &str, heading: &Heading) -> Result<Option<&'static str>, Error> {
        let held = match heading {
            Heading::Nothing | Heading::Header(_) => TEXT,
            Heading::Json { .. } => JSON,
            Heading::Xml(..) => XML,
            #[cfg(feature = "arrow")]
            Heading::Table(form) => form.container.name(),
        };
        let is_document = [JSON, XML].contains(&held);
        let remedy = match &self.destination {
            Destination::Stdout if held != TEXT && !is_document && io::stdout().is_terminal() => {
                "redirect the output to a file".into()
            }
            Destination::Stdout => return Ok(None),
            Destination::File(path) => {
                let promised = by_extension(path, PROMISES).ok();
                if promised.is_none_or(|promised| promised == held || (promised, held) == (JSON_LINES, JSON))
                {
                    return Ok(promised);
                }
                let rename = Message::from(format!("give {} an extension to match, or ", path.display()));
                match is_document && promised == Some(TEXT) {
                    true => rename.and("pass on only the puzzles with ").option("whole_rows").and("=false"),
                    false => rename.and("first change the format with `classify --records`"),
                }
            }
        };
        let fault = format!("the rows of {} are passed on as {held}; ", spoken_name(input));
        Err(ErrorKind::Request.because(Message::from(fault).and(remedy)))
    }
}
