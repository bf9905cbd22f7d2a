//! What `classify` and `compare` are asked to find and write, and how their runs end.

use clap::builder::{PathBufValueParser, TypedValueParser};
use indexmap::IndexSet;

use super::common::{Exit, Failure, conclude, note_skipped};
use super::outputs::Outputs;
use super::targets::{ReportFormat, records_target, report_target};
use crate::input::Input;
use crate::jobs::InputLog;
use crate::output::{Destination, RecordFormat, RecordWriter};
use crate::solver::{Backend, Ordering, Settings};

#[derive(clap::Args)]
pub(super) struct ResultArgs {
    /// Write the totals to a .json file or an .html page, or with - as JSON to standard output. May be repeated
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(report_target))]
    report: Vec<(Destination, ReportFormat)>,

    /// Write a record for each puzzle to a .jsonl, .csv or .tsv file, or with - as JSON Lines to standard output
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(records_target))]
    records: Option<(Destination, RecordFormat)>,

    /// Columns or keys of the input to carry into the records, comma-separated; numbers count from 1. Reports set ratings among them against the hardest technique
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    keep: Vec<String>,

    /// Count how often each technique fired
    #[arg(long)]
    counts: bool,

    /// Find the techniques without which each solved puzzle gets stuck
    #[arg(long)]
    essential: bool,

    /// Count solutions only for uniqueness techniques: any other stalled puzzle is stuck
    #[arg(long)]
    assume_unique: bool,
}

impl ResultArgs {
    pub(super) fn settings(&self, ordering: Ordering, backend: Backend) -> Settings {
        let Self { counts, essential, assume_unique, .. } = *self;
        Settings { ordering, backend, counts, essential, assume_unique }
    }

    /// The names given to `--keep`, each once.
    pub(super) fn kept(&self) -> Vec<String> {
        Vec::from_iter(self.keep.iter().cloned().collect::<IndexSet<_>>())
    }

    pub(super) fn has_report(&self) -> bool {
        !self.report.is_empty()
    }

    pub(super) fn record_format(&self) -> Option<RecordFormat> {
        self.records.as_ref().map(|&(_, format)| format)
    }

    pub(super) fn prints_records(&self) -> bool {
        matches!(self.records, Some((Destination::Stdout, _)))
    }

    pub(super) fn open(&self, inputs: &[Input]) -> Result<Outputs, Failure> {
        Outputs::open(inputs, self.records.as_ref().map(|(to, _)| to), &self.report)
    }

    /// How many puzzles a batch may hold, if each gets a record under every one of these named settings.
    pub(super) fn batch_limit<'a>(
        &self,
        inputs: &[Input],
        named: impl ExactSizeIterator<Item = (&'a str, &'a Settings)>,
    ) -> usize {
        let longest_name = inputs.iter().map(|input| input.name().len()).max().unwrap_or(0);
        let records_each = named.len();
        let limit = |(name, settings): (&str, &Settings)| {
            let for_records = RecordWriter::batch_limit(settings, longest_name + name.len()) / records_each;
            settings.batch_limit().min(if self.records.is_some() { for_records } else { usize::MAX })
        };
        named.map(limit).min().unwrap_or(1)
    }
}

/// Ends a run. `finish` makes and writes the totals, unless nobody reads them any more.
pub(super) fn end_run(
    outputs: Outputs,
    log: &InputLog,
    finish: impl FnOnce(Outputs) -> Result<(), Failure>,
) -> Result<Exit, Failure> {
    if outputs.are_unwanted() {
        return Ok(Exit::Done);
    }
    if !outputs.has_summary() {
        note_skipped(log);
    }
    finish(outputs)?;
    Ok(conclude(log))
}
