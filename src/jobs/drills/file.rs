//! Drills as records.

use crate::error::{Error, ErrorKind};
use crate::input::List;
use crate::output::{Destination, Output, RecordFormat, TextFormat};
use crate::schema::{Drill, Value};

const FIELDS: [&str; 8] = ["file", "line", "puzzle", "entries", "marks", "technique", "notation", "sentence"];

/// A drill, and where in a list its puzzle is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundDrill {
    /// The name of the input.
    pub file: String,
    /// Counted from 1.
    pub line: u64,
    /// The position and its step.
    pub drill: Drill,
    /// The values of the columns that the list keeps.
    pub kept: Vec<Option<String>>,
}

/// A file with a record for each drill. It appears whole or not at all.
pub struct DrillFile {
    output: Output,
    format: TextFormat,
    names: Vec<String>,
}

impl DrillFile {
    /// Starts the file for the drills of a list.
    ///
    /// # Errors
    ///
    /// The format is not one of text, or the file cannot be written.
    pub fn open(destination: &Destination, format: RecordFormat, list: &List) -> Result<Self, Error> {
        let format = format
            .text()
            .ok_or_else(|| ErrorKind::Request.because("drills go to a .jsonl, .csv or .tsv file"))?;
        let kept = list.kept().iter().map(|name| format!("kept.{name}"));
        let names = Vec::from_iter(FIELDS.into_iter().map(String::from).chain(kept));
        let mut output = Output::open(destination)?;
        output.write(&format.header(names.iter().map(String::as_str)))?;
        Ok(Self { output, format, names })
    }

    /// Adds some.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn write(&mut self, drills: &[FoundDrill]) -> Result<(), Error> {
        let mut text = Vec::new();
        for FoundDrill { file, line, drill, kept } in drills {
            let values = [
                Value::Text(file),
                Value::Integer(*line),
                Value::Grid(&drill.puzzle),
                Value::Grid(&drill.entries),
                Value::Grid(&drill.marks),
                Value::Name(drill.step.technique.name()),
                Value::Text(&drill.step.notation),
                Value::Text(&drill.step.sentence),
            ];
            let kept = kept.iter().map(|value| value.as_deref().map_or(Value::Null, Value::Text));
            self.format.write_line(
                self.names.iter().map(String::as_str).zip(values.into_iter().chain(kept)),
                &mut text,
            );
        }
        self.output.write(&text)
    }

    /// Whether it is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    /// For [`Output::finish_all`], which gives the file its name.
    pub fn into_output(self) -> Output {
        self.output
    }
}
