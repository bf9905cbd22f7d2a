//! What was read, noted in input order.

use std::time::Instant;

use crate::input::{Batch, Identity};
use crate::schema::{FileRead, MalformedLine, Part, Run, ShardRead, SkippedLine};
use crate::solver::Backend;

pub(super) const EXAMPLES: usize = 10;

/// Says in `run` what was read. A shard lists even the files that gave it nothing, so that shards line up.
pub(super) fn identified(mut run: Run, identity: &Identity) -> Run {
    let [fingerprint, start_hash, end_hash] =
        [identity.fingerprint, identity.seams[0], identity.seams[1]].map(|hash| format!("{hash:032x}"));
    let shard =
        identity.shard.map(|it| ShardRead { index: it.index(), count: it.count(), start_hash, end_hash });
    if shard.is_some() {
        run.files =
            identity.files.iter().cloned().map(|(file, records)| FileRead { file, records }).collect();
    }
    Run { parts: vec![Part { fingerprint, shard }], ..run }
}

#[derive(Default)]
pub(crate) struct InputLog {
    pub files: Vec<FileRead>,
    pub records: u64,
    pub malformed: u64,
    pub malformed_examples: Vec<MalformedLine>,
    pub skipped: u64,
    pub skipped_examples: Vec<SkippedLine>,
}

impl InputLog {
    /// A report's account of the run that began at `start` and ends now.
    pub(crate) fn run(&self, backend: Backend, threads: usize, start: Instant) -> Run {
        Run {
            version: env!("CARGO_PKG_VERSION").into(),
            backend: backend.name().into(),
            threads,
            seconds: start.elapsed().as_secs_f64(),
            files: self.files.clone(),
            malformed_examples: self.malformed_examples.clone(),
            skipped: self.skipped,
            skipped_examples: self.skipped_examples.clone(),
            ..Run::default()
        }
    }

    pub(crate) fn note(&mut self, batch: &Batch) {
        self.note_up_to(batch, u64::MAX);
    }

    /// For a run that stops at `last_line`: malformed lines after it are none of its business.
    pub(crate) fn note_up_to(&mut self, batch: &Batch, last_line: u64) {
        let malformed = &batch.malformed()[..batch.malformed().partition_point(|bad| bad.line <= last_line)];
        let records = batch.records() as u64;
        match self.files.last_mut() {
            Some(file) if !batch.is_first => file.records += records,
            _ => self.files.push(FileRead { file: batch.file.to_string(), records }),
        }
        self.records += records;
        self.skipped += batch.skipped;
        for (line, text) in batch.skipped_examples.iter().take(EXAMPLES - self.skipped_examples.len()) {
            self.skipped_examples.push(SkippedLine {
                file: batch.file.to_string(),
                line: *line,
                text: text.clone(),
            });
        }
        self.malformed += malformed.len() as u64;
        for bad in malformed.iter().take(EXAMPLES - self.malformed_examples.len()) {
            let (file, error) = (batch.file.to_string(), bad.cause.to_string());
            self.malformed_examples.push(MalformedLine { file, line: bad.line, error });
        }
    }
}
