//! What `classify`, `compare` and `merge` are asked to find and write, and how their runs end.

use super::common::{CountArgs, conclude, note_skipped};
use super::failure::{Exit, Failure};
use super::outputs::Outputs;
use super::targets::{REPORT_FORMATS, ReportFormat, target};
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Input, List};
use crate::jobs::InputLog;
use crate::output::targets::RECORD_FORMATS;
use crate::output::{Destination, RecordFormat};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Write the totals to a .json file or an .html page, or with - as JSON to standard output. May be repeated
    #[arg(long, value_name = "FILE", value_parser = target(REPORT_FORMATS))]
    pub report: Vec<(Destination, ReportFormat)>,
}

#[derive(clap::Args)]
pub(super) struct ResultArgs {
    #[command(flatten)]
    reports: ReportArgs,

    /// Write a record for each puzzle to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - as JSON Lines to standard output
    #[arg(long, value_name = "FILE", value_parser = target(RECORD_FORMATS))]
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

    #[command(flatten)]
    count: CountArgs,
}

impl ResultArgs {
    pub(super) fn apply(&self, classifier: Classifier) -> Classifier {
        classifier.counts(self.counts).essential(self.essential).assume_unique(self.count.assume_unique)
    }

    pub(super) fn keeping<'a>(&self, list: List<'a>) -> List<'a> {
        self.keep.iter().fold(list, List::keep)
    }

    pub(super) fn has_report(&self) -> bool {
        !self.reports.report.is_empty()
    }

    pub(super) fn open(&self, inputs: &[Input]) -> Result<Outputs<ReportFormat>, Error> {
        Outputs::open(inputs, self.records.as_ref(), &self.reports.report)
    }
}

/// Ends a run. `finish` makes and writes the totals, unless nobody reads them any more.
pub(super) fn end_run(
    mut outputs: Outputs<ReportFormat>,
    log: &InputLog,
    finish: impl FnOnce(Outputs<ReportFormat>) -> Result<(), Error>,
) -> Result<Exit, Failure> {
    outputs.end_progress();
    if outputs.are_unwanted() {
        return Ok(Exit::Done);
    }
    if !outputs.has_summary() {
        note_skipped(log);
    }
    finish(outputs)?;
    Ok(conclude(log))
}
