//! Rows that are passed on, as the bytes of one file in the format that they came in.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::destination::Destination;
use super::table::{EncodedRows, TableWriter};
use super::targets::{RECORD_FORMATS, RecordFormat, format_of};
use crate::error::{Error, ErrorKind};
use crate::input::spoken_name;
use crate::jobs::{Heading, Passed};

pub(crate) struct RowWriter {
    destination: Destination,
    /// The first input that has shown a puzzle.
    first: Option<(Arc<str>, Heading)>,
    table: Option<TableWriter>,
}

impl RowWriter {
    pub(crate) fn to(destination: Destination) -> Self {
        Self { destination, first: None, table: None }
    }

    /// The bytes that are ready. Rows whose heading differs from the first are refused.
    pub(crate) fn write(&mut self, passed: &Passed) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        match (&self.first, &passed.origin) {
            (None, Some((name, heading))) => {
                self.check_destination(name, heading, false)?;
                match heading {
                    Heading::Text(header) => {
                        bytes.extend(header.iter().flat_map(|it| it.bytes().chain([b'\n'])))
                    }
                    Heading::Table(container, schema) => {
                        self.table = Some(TableWriter::new(*container, schema, &[])?)
                    }
                }
                self.first.clone_from(&passed.origin);
            }
            (Some((first, ours)), Some((name, theirs))) if !ours.fits(theirs) => {
                let [first, name] = [first, name].map(|it| spoken_name(it));
                let what = if matches!((ours, theirs), (Heading::Text(_), Heading::Text(_))) {
                    "header"
                } else {
                    "schema"
                };
                return Err(ErrorKind::Input.because(format!(
                    "{first} and {name} have different {what}s, so their rows cannot go under one; give them one {what}, or take them one by one"
                )));
            }
            _ => {}
        }
        if let Some(((name, heading), first)) =
            self.first.as_ref().zip(passed.text.trim_ascii_start().first())
        {
            self.check_destination(name, heading, !b"{[".contains(first))?;
        }
        bytes.extend_from_slice(&passed.text);
        if let Some(writer) = &mut self.table {
            for table in &passed.tables {
                let written = writer.write(EncodedRows::Table(table.clone()));
                bytes.append(written.map_err(|cause| unfit(passed, &cause))?);
            }
        }
        Ok(bytes)
    }

    /// The last bytes.
    pub(crate) fn finish(self) -> Result<Vec<u8>, Error> {
        self.table.map_or(Ok(Vec::new()), TableWriter::finish)
    }

    /// A name must not promise another format.
    fn check_destination(&self, input: &str, heading: &Heading, is_no_json: bool) -> Result<(), Error> {
        let held = if let Heading::Table(container, _) = heading { container.name() } else { "text" };
        let fact = format!("the rows of {} are passed on as {held}", spoken_name(input));
        let remedy = match &self.destination {
            Destination::Stdout if held != "text" && io::stdout().is_terminal() => {
                "redirect the output to a file".into()
            }
            Destination::Stdout => return Ok(()),
            Destination::File(path) => {
                let promised = match format_of(path, RECORD_FORMATS) {
                    Ok(RecordFormat::Table(container)) => container.name(),
                    _ if is_no_json
                        && format_of(path, &[("jsonl", ()), ("ndjson", ()), ("json", ())]).is_ok() =>
                    {
                        "JSON"
                    }
                    Ok(RecordFormat::Text(_)) => "text",
                    Err(_) => {
                        format_of(path, &[("txt", "text"), ("npy", "NumPy"), ("gz", "gzip"), ("zst", "zstd")])
                            .unwrap_or(held)
                    }
                };
                if promised == held {
                    return Ok(());
                }
                format!(
                    "give {} an extension to match, or first change the format with `classify --records`",
                    path.display()
                )
            }
        };
        Err(ErrorKind::Request.because(format!("{fact}; {remedy}")))
    }
}

/// An Arrow file has room for only one dictionary in each column.
fn unfit(passed: &Passed, cause: &Error) -> Error {
    let name = passed.origin.as_ref().map_or("the inputs", |(name, _)| spoken_name(name));
    let remedy = "if the inputs' categories differ, take them one by one";
    ErrorKind::Input.because(format!("cannot pass on the rows of {name}; {remedy} ({cause})"))
}
