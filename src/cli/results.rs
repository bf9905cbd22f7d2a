//! What `classify`, `compare` and `merge` are asked to find and write.

use ninefold::input::{Input, List};
use ninefold::output::{Destination, RecordFormat, ReportFormat};
use ninefold::{Classifier, Error, Field};

use super::common::CountArgs;
use super::outputs::Outputs;
use super::targets::{record_target, report_target};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Write the totals to a .json, .html, .md or .csv file, or with - as JSON to standard output. An .svg gets the charts, and DIR/%n.svg each alone. May be repeated
    #[arg(long, value_name = "FILE", value_parser = report_target())]
    pub report: Vec<(Destination, ReportFormat)>,
}

#[derive(clap::Args)]
pub(super) struct ResultArgs {
    #[command(flatten)]
    reports: ReportArgs,

    /// Write a record for each puzzle to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - as JSON Lines to standard output
    #[arg(long, value_name = "FILE", value_parser = record_target())]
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

    /// A column that is kept anyway needs no `kept.` before its name.
    pub(super) fn field(&self, name: &String) -> Result<Field, Error> {
        let kept = self.keep.contains(name).then(|| Field::kept(name));
        name.parse().or_else(|error| kept.ok_or(error))
    }

    pub(super) fn has_report(&self) -> bool {
        !self.reports.report.is_empty()
    }

    pub(super) fn open(&self, inputs: &[Input]) -> Result<Outputs, Error> {
        Outputs::open(inputs, self.records.as_ref(), &self.reports.report)
    }
}
