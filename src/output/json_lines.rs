//! Records as JSON Lines in memory.

use super::record_layout::{RecordLayout, RecordText};
use super::records::{TextFormat, TextLayout};
use crate::error::Error;
use crate::pipeline::{Flow, Progress, Records, Sink};
use crate::schema::Field;

/// A sink that hands each batch to a function as the lines of a `.jsonl` file. A batch may be empty.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Pipeline};
/// use ninefold::output::JsonLines;
/// use ninefold::{Classifier, Puzzle};
///
/// let (upload, mut text) = (format!("id,puzzle\n7,{}\n", Puzzle::random_minimal(1)), Vec::new());
/// let list = List::from_bytes("upload.csv", upload.into_bytes());
/// let mut sink = JsonLines::new(|lines: &[u8]| Ok(ControlFlow::Continue(text.extend(lines))));
/// Classify::new(Classifier::default()).run(&Pipeline::new(None)?, list, &mut sink)?;
/// assert!(text.starts_with(br#"{"file":"upload.csv","line":2,"#));
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct JsonLines<F>(F);

impl<F: FnMut(&[u8]) -> Flow> JsonLines<F> {
    /// With every field.
    pub fn new(consume: F) -> Self {
        Self(consume)
    }
}

impl<F: FnMut(&[u8]) -> Flow> Sink for JsonLines<F> {
    type Format = RecordLayout;
    type Encoded = RecordText;

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        Ok(Some(RecordLayout::of_text(TextLayout { format: TextFormat::JsonLines, fields: fields.into() })))
    }

    fn encode(layout: &RecordLayout, records: &Records, text: &mut RecordText) {
        layout.write(&[(None, records)], text);
    }

    fn accept(&mut self, text: &RecordText, _: Progress) -> Flow {
        (self.0)(&text.lines.text)
    }
}
