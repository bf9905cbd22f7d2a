//! A file of records, as the sink of a job.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::outlet::{Destination, Outlet};
use super::records::{RecordFormat, RecordLayout, RecordText};
use super::targets::{RECORD_FORMATS, check_apart, format_of};
use crate::error::{Error, ErrorKind};
use crate::input::List;
use crate::jobs::{Flow, Progress, Records, Sink};
use crate::schema::Field;

/// A `.jsonl`, `.csv` or `.tsv` file of records, which appears whole or not at all.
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
    pub(crate) format: RecordFormat,
    pub(crate) outlet: Outlet,
}

impl RecordFile {
    /// Starts a file for the records of `list`, in the format of its extension.
    ///
    /// # Errors
    ///
    /// The extension is unknown, the file cannot be written, or it is one of the list's.
    pub fn create(path: impl Into<PathBuf>, list: &List) -> Result<Self, Error> {
        let path = path.into();
        let format = format_of(&path, RECORD_FORMATS).map_err(|unknown| {
            ErrorKind::Request.because(format!("cannot write {}: {unknown}", path.display()))
        })?;
        let destination = Destination::File(path);
        check_apart(list.inputs(), &[&destination])?;
        Ok(Self { format, outlet: Outlet::open(&destination)? })
    }

    /// Gives the file its name, in place of any earlier one. Without this, nothing is left.
    ///
    /// # Errors
    ///
    /// The disk is full, or the file cannot be renamed.
    pub fn finish(self) -> Result<(), Error> {
        Outlet::finish_all([self.outlet])
    }
}

impl Sink for RecordFile {
    type Format = RecordLayout;
    type Encoded = RecordText;

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        let layout = RecordLayout::new(self.format, fields);
        self.outlet.write(&layout.header(false))?;
        Ok(Some(layout))
    }

    fn encode(layout: &RecordLayout, records: &Records, text: &mut RecordText) {
        layout.write(&[(None, records)], text);
    }

    fn accept(&mut self, records: &RecordText, _: Progress) -> Flow {
        self.outlet.write(&records.text).map(ControlFlow::Continue)
    }
}
