//! A file of records, as the sink of a job.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::destination::{Destination, Output};
use super::formats::RecordFormat;
use super::overlap::check_apart;
use super::record_layout::{RecordLayout, RecordText};
use super::records::TextLayout;
#[cfg(feature = "arrow")]
use super::table::{ColumnLayout, TableWriter};
use crate::error::{Error, ErrorKind};
#[cfg(feature = "arrow")]
use crate::input::Container;
use crate::input::List;
use crate::pipeline::{CompareSink, Flow, Progress, Records, Sink};
use crate::schema::Field;
use crate::solver::{Ordering, Technique};

/// A file of records, which appears whole or not at all: `.jsonl`, `.csv`, `.tsv`, and with the feature `arrow` also
/// `.parquet` and `.arrow`.
///
/// ```
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Pipeline};
/// use ninefold::output::RecordFile;
/// use ninefold::{Classifier, Puzzle};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("records.csv");
/// let puzzles = [Puzzle::random_minimal(1)];
/// let list = List::from_puzzles(&puzzles);
/// let mut file = RecordFile::create(&path, &list)?;
/// Classify::new(Classifier::default()).run(&Pipeline::new(None)?, list, &mut file)?;
/// file.finish()?;
/// assert_eq!(std::fs::read_to_string(&path)?.lines().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordFile {
    format: RecordFormat,
    output: Output,
    /// Of all orderings, each once.
    techniques: Vec<Technique>,
    #[cfg(feature = "arrow")]
    table: Option<TableWriter>,
}

impl RecordFile {
    /// Starts a file for the records of `list`, in the format of its extension.
    ///
    /// # Errors
    ///
    /// The extension is unknown, the file cannot be written, or it is one of the list's.
    pub fn create(path: impl Into<PathBuf>, list: &List) -> Result<Self, Error> {
        let path = path.into();
        let format = RecordFormat::of_path(&path).map_err(|unknown| {
            ErrorKind::Request.because(format!("cannot write {}: {unknown}", path.display()))
        })?;
        let destination = Destination::File(path);
        check_apart(list.inputs(), &[&destination])?;
        Self::open(&destination, format)
    }

    /// Starts a file in any format, or writes to standard output. Unlike [`create`](Self::create), it does not
    /// [check](super::check_apart) the destination against the inputs.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn open(destination: &Destination, format: RecordFormat) -> Result<Self, Error> {
        Ok(Self {
            format,
            output: Output::open(destination)?,
            techniques: Vec::new(),
            #[cfg(feature = "arrow")]
            table: None,
        })
    }

    /// Gives the file its name, in place of any earlier one. Without this, nothing is left.
    ///
    /// # Errors
    ///
    /// The disk is full, or the file cannot be renamed.
    pub fn finish(self) -> Result<(), Error> {
        Output::finish_all([self.into_output()?])
    }

    /// Whether it is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    /// Writes the end of the file, so that it can be [finished](Output::finish_all) together with others.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn into_output(self) -> Result<Output, Error> {
        #[cfg(feature = "arrow")]
        if let Some(table) = self.table {
            let mut output = self.output;
            return output.write(&table.finish()?).map(|()| output);
        }
        Ok(self.output)
    }

    /// Writes what comes before the records. Those of a comparison have a further field that names their ordering.
    fn start(&mut self, fields: &[Field], names_orderings: bool) -> Result<RecordLayout, Error> {
        let format = match self.format.text() {
            Some(format) => format,
            #[cfg(feature = "arrow")]
            None => return self.start_table(fields, names_orderings),
            #[cfg(not(feature = "arrow"))]
            None => unreachable!("without the feature arrow, every format is text"),
        };
        let layout = TextLayout { format, fields: fields.to_vec() };
        self.output.write(&layout.header(names_orderings)).map(|()| RecordLayout::of_text(layout))
    }

    #[cfg(feature = "arrow")]
    fn start_table(&mut self, fields: &[Field], names_orderings: bool) -> Result<RecordLayout, Error> {
        let container =
            if self.format == RecordFormat::Parquet { Container::Parquet } else { Container::ArrowFile };
        let layout = ColumnLayout::new(fields, &self.techniques, names_orderings);
        let table = self.table.insert(TableWriter::new(container, &layout.schema, fields)?);
        Ok(RecordLayout::of_columns(layout, Some(table.encoder())))
    }
}

impl CompareSink for RecordFile {
    fn begin_comparison(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        self.start(fields, true).map(Some)
    }

    fn encode_comparison(layout: &RecordLayout, orderings: &[(&str, Records)], text: &mut RecordText) {
        layout.write(&Vec::from_iter(orderings.iter().map(|(name, records)| (Some(*name), records))), text);
    }
}

impl Sink for RecordFile {
    type Format = RecordLayout;
    type Encoded = RecordText;

    fn ordering(&mut self, ordering: &Ordering) {
        let is_new = |technique: &&Technique| self.techniques.iter().all(|it| it.name() != technique.name());
        self.techniques.extend(Vec::from_iter(ordering.techniques().iter().filter(is_new).cloned()));
    }

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        self.start(fields, false).map(Some)
    }

    fn encode(layout: &RecordLayout, records: &Records, text: &mut RecordText) {
        layout.write(&[(None, records)], text);
    }

    fn accept(&mut self, records: &RecordText, _: Progress) -> Flow {
        #[cfg(feature = "arrow")]
        if let Some((table, rows)) =
            self.table.as_mut().zip(records.rows.lock().ok().and_then(|mut it| it.take()))
        {
            self.output.write(table.write(rows)?.drain(..).as_slice())?;
        }
        self.output.write(&records.lines.text).map(ControlFlow::Continue)
    }
}
