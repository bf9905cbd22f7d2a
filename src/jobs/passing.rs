//! Passing puzzles on as they came, under one header.

use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::input::{Batch, spoken_name};

/// The first input's name and header, once it has shown a puzzle.
#[derive(Default)]
pub(crate) struct Header(Option<(Arc<str>, Option<Arc<str>>)>);

impl Header {
    /// The header if it has yet to be written. One that differs from the first is refused.
    pub(crate) fn due_before(&mut self, batch: &Batch) -> Result<Vec<u8>, Error> {
        match &self.0 {
            _ if batch.puzzles().is_empty() => Ok(Vec::new()),
            Some((_, header)) if *header == batch.header => Ok(Vec::new()),
            Some((first, _)) => Err(ErrorKind::Input.because(format!(
                "{} and {} have different headers, so their rows cannot go under one; give them one header, or take them one by one",
                spoken_name(first),
                spoken_name(&batch.file)
            ))),
            None => {
                self.0 = Some((batch.file.clone(), batch.header.clone()));
                Ok(batch.header.iter().flat_map(|header| header.bytes().chain([b'\n'])).collect())
            }
        }
    }
}
