//! Rows that are passed on, as one file in the format that they came in.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::destination::{Destination, Output};
use super::formats::by_extension;
#[cfg(feature = "arrow")]
use super::table::{EncodedRows, TableWriter};
use crate::error::{Error, ErrorKind};
use crate::input::{Container, spoken_name};
use crate::pipeline::{Heading, Rows};

const TEXT: &str = "text";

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
    /// The name and the heading of the first input that has shown a puzzle.
    first: Option<(Arc<str>, Heading)>,
    /// The header waits for the first row, so that a caller who sees no rows knows that nothing is written.
    waiting_header: Option<Arc<str>>,
    #[cfg(feature = "arrow")]
    table: Option<TableWriter>,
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
            waiting_header: None,
            #[cfg(feature = "arrow")]
            table: None,
        })
    }

    /// Appends rows.
    ///
    /// # Errors
    ///
    /// Their header or schema differs from that of the first rows, the file's extension promises another format, or
    /// the disk is full.
    pub fn write(&mut self, rows: &Rows) -> Result<(), Error> {
        if let Some((name, heading)) = &rows.origin {
            self.take_heading(name, heading)?;
        }
        if let Some((name, heading)) = &self.first
            && let Some(first_byte) = rows.text().trim_ascii_start().first()
        {
            self.check_destination(name, heading, !b"{[".contains(first_byte))?;
        }
        if !rows.text().is_empty() {
            self.write_header()?;
            self.output.write(rows.text())?;
        }
        #[cfg(feature = "arrow")]
        if let Some(writer) = &mut self.table {
            for table in &rows.tables {
                let written = writer.write(EncodedRows::Table(table.clone()));
                self.output.write(written.map_err(|cause| unfit(rows, &cause))?.drain(..).as_slice())?;
            }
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
        self.write_header()?;
        #[cfg(feature = "arrow")]
        if let Some(table) = self.table {
            self.output.write(&table.finish()?)?;
        }
        Ok(self.output)
    }

    fn write_header(&mut self) -> Result<(), Error> {
        self.waiting_header
            .take()
            .map_or(Ok(()), |header| self.output.write(format!("{header}\n").as_bytes()))
    }

    /// The first heading becomes the file's, and every later one must match it.
    fn take_heading(&mut self, name: &Arc<str>, heading: &Heading) -> Result<(), Error> {
        let Some((first_name, first_heading)) = &self.first else {
            self.check_destination(name, heading, false)?;
            match heading {
                Heading::Text(header) => self.waiting_header.clone_from(header),
                #[cfg(feature = "arrow")]
                Heading::Table(container, schema) => {
                    self.table = Some(TableWriter::new(*container, schema, &[])?)
                }
            }
            self.first = Some((name.clone(), heading.clone()));
            return Ok(());
        };
        let what = match (first_heading, heading) {
            (Heading::Text(ours), Heading::Text(theirs)) if ours == theirs => return Ok(()),
            (Heading::Text(_), Heading::Text(_)) => "header",
            #[cfg(feature = "arrow")]
            (Heading::Table(_, ours), Heading::Table(_, theirs)) if ours.fields() == theirs.fields() => {
                return Ok(());
            }
            #[cfg(feature = "arrow")]
            _ => "schema",
        };
        let [first, name] = [first_name, name].map(|it| spoken_name(it));
        Err(ErrorKind::Input.because(format!(
            "{first} and {name} have different {what}s, so their rows cannot go under one; give them one {what}, or take them one by one"
        )))
    }

    /// Refuses a file whose extension promises another format, and binary rows on a terminal.
    fn check_destination(&self, input: &str, heading: &Heading, is_no_json: bool) -> Result<(), Error> {
        let held = match heading {
            Heading::Text(_) => TEXT,
            #[cfg(feature = "arrow")]
            Heading::Table(container, _) => container.name(),
        };
        let remedy = match &self.destination {
            Destination::Stdout if held != TEXT && io::stdout().is_terminal() => {
                "redirect the output to a file".into()
            }
            Destination::Stdout => return Ok(()),
            Destination::File(path) => {
                let json = if is_no_json { "JSON" } else { held };
                let promises = [
                    ("parquet", Container::Parquet.name()),
                    ("arrow", Container::ArrowFile.name()),
                    ("feather", Container::ArrowFile.name()),
                    ("jsonl", if is_no_json { "JSON" } else { TEXT }),
                    ("ndjson", json),
                    ("json", json),
                    ("csv", TEXT),
                    ("tsv", TEXT),
                    ("txt", TEXT),
                    ("npy", "NumPy"),
                    ("gz", "gzip"),
                    ("zst", "zstd"),
                ];
                if by_extension(path, &promises).unwrap_or(held) == held {
                    return Ok(());
                }
                format!(
                    "give {} an extension to match, or first change the format with `classify --records`",
                    path.display()
                )
            }
        };
        let input = spoken_name(input);
        Err(ErrorKind::Request.because(format!("the rows of {input} are passed on as {held}; {remedy}")))
    }
}

/// An Arrow file has room for only one dictionary in each column.
#[cfg(feature = "arrow")]
fn unfit(rows: &Rows, cause: &Error) -> Error {
    let name = rows.origin.as_ref().map_or("the inputs", |(name, _)| spoken_name(name));
    let remedy = "if the inputs' categories differ, take them one by one";
    ErrorKind::Input.because(format!("cannot pass on the rows of {name}; {remedy} ({cause})"))
}
