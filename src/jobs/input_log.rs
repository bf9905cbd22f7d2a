//! What was read, noted in input order.

use crate::input::Batch;
use crate::schema::{FileRead, MalformedLine};

const MALFORMED_EXAMPLES: usize = 10;

#[derive(Default)]
pub(crate) struct InputLog {
    pub files: Vec<FileRead>,
    pub records: u64,
    pub malformed: u64,
    pub malformed_examples: Vec<MalformedLine>,
}

impl InputLog {
    pub(crate) fn note(&mut self, batch: &Batch) {
        let records = batch.records() as u64;
        match self.files.last_mut() {
            Some(file) if batch.first_index > 1 => file.records += records,
            _ => self.files.push(FileRead { file: batch.file.to_string(), records }),
        }
        self.records += records;
        self.malformed += batch.malformed().len() as u64;
        for bad in batch.malformed().iter().take(MALFORMED_EXAMPLES - self.malformed_examples.len()) {
            let (file, error) = (batch.file.to_string(), bad.cause.to_string());
            self.malformed_examples.push(MalformedLine { file, line: bad.line, error });
        }
    }
}
