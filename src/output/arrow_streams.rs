//! Records as Arrow's bytes, for a program that has Arrow of any version.

use arrow_array::RecordBatch;
use arrow_ipc::writer::StreamWriter;

use super::record_layout::RecordLayout;
use super::table::ColumnLayout;
use crate::error::Error;
use crate::pipeline::{Flow, Progress, Records, Sink};

use crate::schema::Field;
use crate::solver::{Ordering, Technique};

/// A sink that hands each batch to a function as a whole Arrow IPC stream. The first has no rows, and only tells the
/// schema. It needs the feature `arrow`.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Pipeline};
/// use ninefold::output::ArrowStreams;
/// use ninefold::{Classifier, Puzzle};
///
/// let (puzzles, mut streams) = ([Puzzle::random_minimal(1)], Vec::new());
/// let mut sink = ArrowStreams::new(|bytes: &[u8]| Ok(ControlFlow::Continue(streams.push(bytes.to_vec()))));
/// Classify::new(Classifier::default()).run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), &mut sink)?;
/// assert_eq!(streams.len(), 2);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct ArrowStreams<F> {
    consume: F,
    left_out: Vec<Field>,
    techniques: Vec<Technique>,
}

impl<F: FnMut(&[u8]) -> Flow> ArrowStreams<F> {
    /// With a column for each field.
    pub fn new(consume: F) -> Self {
        Self { consume, left_out: Vec::new(), techniques: Vec::new() }
    }

    /// Leaves out a field's column.
    #[must_use]
    pub fn without(mut self, field: Field) -> Self {
        self.left_out.push(field);
        self
    }
}

impl<F: FnMut(&[u8]) -> Flow> Sink for ArrowStreams<F> {
    type Format = RecordLayout;
    type Encoded = Vec<u8>;

    fn ordering(&mut self, ordering: &Ordering) {
        self.techniques = ordering.techniques().into();
    }

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        let fields = Vec::from_iter(fields.iter().filter(|field| !self.left_out.contains(field)).cloned());
        let layout = ColumnLayout::new(&fields, &self.techniques, false);
        let mut bytes = Vec::new();
        write_stream(&RecordBatch::new_empty(layout.schema.clone()), &mut bytes);
        (self.consume)(&bytes).map(|_| Some(RecordLayout::of_columns(layout, None)))
    }

    fn encode(layout: &RecordLayout, records: &Records, bytes: &mut Vec<u8>) {
        bytes.clear();
        if let Some(columns) = layout.columns().filter(|_| !records.is_empty()) {
            write_stream(&columns.rows(&[(None, records)]), bytes);
        }
    }

    fn accept(&mut self, bytes: &Vec<u8>, _: Progress) -> Flow {
        if bytes.is_empty() { Ok(std::ops::ControlFlow::Continue(())) } else { (self.consume)(bytes) }
    }
}

fn write_stream(table: &RecordBatch, bytes: &mut Vec<u8>) {
    let written = StreamWriter::try_new(bytes, table.schema_ref())
        .and_then(|mut stream| stream.write(table).and_then(|()| stream.finish()));
    written.expect("writing to memory cannot fail");
}
