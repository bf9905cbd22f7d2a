//! What was read, noted in input order.

use web_time::Instant;

use super::progress::Progress;
use crate::input::{Batch, Identity};
use crate::schema::{
    Comparison, FileRead, InputPart, MALFORMED, MalformedLine, Report, RunInfo, ShardRead, SkippedLine,
    TIMED_OUT,
};
use crate::solver::Backend;

pub(crate) const EXAMPLES: usize = 10;

/// Adds the input's fingerprints to `run`, by which `merge` tells inputs apart. A shard lists all files, even those
/// that gave it no record, so that the lists of all shards line up.
pub(crate) fn identified(mut run: RunInfo, identity: &Identity) -> RunInfo {
    let [fingerprint, start_hash, end_hash] =
        [identity.fingerprint, identity.seams[0], identity.seams[1]].map(|hash| format!("{hash:032x}"));
    let shard =
        identity.shard.map(|it| ShardRead { index: it.index(), count: it.count(), start_hash, end_hash });
    if shard.is_some() {
        let read = |(file, records): (String, u64)| {
            // The sheets of a workbook are named after it.
            let is_same = |it: &&FileRead| {
                it.file.strip_prefix(&file).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
            };
            let known = run.files.iter().find(is_same).cloned().unwrap_or_default();
            FileRead { file, records, ..known }
        };
        run.files = identity.files.iter().cloned().map(read).collect();
    }
    let files =
        identity.each.iter().filter(|_| identity.each.len() > 1).map(|hash| format!("{hash:032x}")).collect();
    RunInfo { parts: vec![InputPart { fingerprint, shard, files }], ..run }
}

/// What a job has read.
#[derive(Debug, Default)]
pub struct InputLog {
    files: Vec<FileRead>,
    records: u64,
    malformed: u64,
    timed_out: u64,
    malformed_examples: Vec<MalformedLine>,
    skipped: u64,
    skipped_examples: Vec<SkippedLine>,
    /// The number of answers that hold no grid, and the first, if they are many.
    unreadable: Option<(u64, SkippedLine)>,
    /// In bytes: the size of all lists, that of the lists that have ended, and how much of the present one has been
    /// read.
    total: Option<u64>,
    earlier_bytes: u64,
    bytes: u64,
}

impl InputLog {
    /// The number of lines that should have been puzzles.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// The number of puzzles that were given up at the [time limit](super::Pipeline::time_limit).
    pub fn timed_out(&self) -> u64 {
        self.timed_out
    }

    /// The file, the line and the cause of the first ten that are malformed or timed out.
    pub fn first_malformed(&self) -> impl Iterator<Item = (&str, u64, &str)> {
        self.malformed_examples.iter().map(|it| (it.file.as_str(), it.line, it.error.as_str()))
    }

    /// The number of lines of other text, such as titles, that were passed over.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// The file, the line and the text of the first ten that were skipped.
    pub fn first_skipped(&self) -> impl Iterator<Item = (&str, u64, &str)> {
        self.skipped_examples.iter().map(|it| (it.file.as_str(), it.line, it.text.as_str()))
    }

    /// If at least one answer in ten holds no grid: their number, and the file, the line and the end of the first.
    pub fn many_unreadable(&self) -> Option<(u64, &str, u64, &str)> {
        self.unreadable.as_ref().map(|(count, it)| (*count, it.file.as_str(), it.line, it.text.as_str()))
    }

    pub(crate) fn new(total: Option<u64>) -> Self {
        Self { total, ..Self::default() }
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress { done: self.earlier_bytes + self.bytes, total: self.total, records: self.records }
    }

    /// The next batches come from another list, whose bytes count from 0.
    pub(crate) fn next_list(&mut self) {
        self.earlier_bytes += std::mem::take(&mut self.bytes);
    }

    /// The `run` of a report, for a run that began at `start` and ends now.
    pub(crate) fn run(&self, backend: Backend, threads: usize, start: Instant) -> RunInfo {
        RunInfo {
            version: env!("CARGO_PKG_VERSION").into(),
            backend: backend.name().into(),
            threads,
            seconds: start.elapsed().as_secs_f64(),
            files: self.files.clone(),
            malformed_examples: self.malformed_examples.clone(),
            skipped: self.skipped,
            skipped_examples: self.skipped_examples.clone(),
            ..RunInfo::default()
        }
    }

    pub(crate) fn note(&mut self, batch: &Batch) -> Progress {
        self.note_up_to(batch, u64::MAX)
    }

    /// The same for a run that stops at `last_line`, and so does not report malformed lines after it.
    pub(crate) fn note_up_to(&mut self, batch: &Batch, last_line: u64) -> Progress {
        let malformed = &batch.malformed()[..batch.malformed().partition_point(|bad| bad.line <= last_line)];
        let records = batch.records() as u64;
        match self.files.last_mut() {
            Some(file) if !batch.is_first => file.records += records,
            _ => self.files.push(FileRead {
                file: batch.file.to_string(),
                records,
                format: batch.form.format.map(|format| format.to_string()),
                separator: batch.form.separator,
                column: batch.form.column.clone(),
            }),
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
        let timed_out = malformed.iter().filter(|bad| bad.timed_out().is_some()).count();
        self.timed_out += timed_out as u64;
        self.malformed += (malformed.len() - timed_out) as u64;
        for bad in malformed.iter().take(EXAMPLES - self.malformed_examples.len()) {
            let file = batch.file.to_string();
            let error = bad.cause.to_string();
            self.malformed_examples.push(MalformedLine { file, line: bad.line, error });
        }
        self.bytes = batch.bytes_read;
        self.progress()
    }
}

impl From<&Report> for InputLog {
    /// What a report tells of its input.
    fn from(report: &Report) -> Self {
        let RunInfo { files, malformed_examples, skipped, skipped_examples, .. } = report.run.clone();
        let many = report
            .score
            .as_ref()
            .filter(|it| it.unreadable >= it.all.answers.div_ceil(10))
            .map(|it| it.unreadable);
        let [malformed, timed_out] = [MALFORMED, TIMED_OUT].map(|name| report.with_status(name));
        Self {
            files,
            records: report.records,
            malformed,
            timed_out,
            malformed_examples,
            skipped,
            skipped_examples,
            unreadable: many.zip(report.run.unreadable_example.clone()),
            ..Self::default()
        }
    }
}

impl From<&Comparison> for InputLog {
    fn from(comparison: &Comparison) -> Self {
        // Every ordering has read the same list.
        Self::from(&comparison.orderings[0].report)
    }
}
