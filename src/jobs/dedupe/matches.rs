//! The file in which `dedupe` lists each puzzle that it dropped, with its match.

use super::sifted::{Fate, Sifted};
use crate::error::{Error, ErrorKind};
use crate::input::Entry;
use crate::output::{Destination, Output, RecordFormat, TextFormat};
use crate::schema::Value;

const FIELDS: [&str; 8] = ["file", "line", "index", "puzzle", "reason", "match_file", "match_line", "canon"];

/// A file with a line for each puzzle that [`Dedupe`](super::Dedupe) drops. It appears whole or not at all.
pub struct MatchFile {
    output: Output,
    format: TextFormat,
}

impl MatchFile {
    /// Starts the file.
    ///
    /// # Errors
    ///
    /// The format is not one of text, or the file cannot be written.
    pub fn open(destination: &Destination, format: RecordFormat) -> Result<Self, Error> {
        let format = format
            .text()
            .ok_or_else(|| ErrorKind::Request.because("matches go to a .jsonl, .csv or .tsv file"))?;
        let mut output = Output::open(destination)?;
        output.write(&format.header(FIELDS))?;
        Ok(Self { output, format })
    }

    /// Adds the puzzles that a batch has lost.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn write(&mut self, sifted: &Sifted) -> Result<(), Error> {
        let batch = sifted.batch;
        let mut text = Vec::new();
        for ((entry, fate), index) in batch.entries().zip(sifted.fates()).zip(batch.first_index..) {
            let (Entry::Puzzle { line, slot }, Fate::Dropped(key, found)) = (entry, fate) else { continue };
            let values = [
                Value::Text(&batch.file),
                Value::Integer(line),
                Value::Integer(index),
                Value::Grid(&batch.puzzles()[slot]),
                Value::Name(if found.is_against { "against" } else { "repeat" }),
                Value::Text(&found.file),
                Value::Integer(found.line),
                Value::Grid(key),
            ];
            self.format.write_line(FIELDS.into_iter().zip(values), &mut text);
        }
        self.output.write(&text)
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
        Output::finish_all([self.output])
    }
}
