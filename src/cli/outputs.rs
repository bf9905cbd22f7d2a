//! The records, reports and summary of one run.

use serde::Serialize;

use super::common::Failure;
use super::targets::{ReportFormat, check_apart};
use crate::input::Input;
use crate::output::{Destination, Sink};

/// All outputs, opened before the work starts so that a bad path costs no time.
pub(crate) struct Outputs {
    records: Option<Sink>,
    reports: Vec<(Sink, ReportFormat)>,
    summary: Option<Sink>,
}

impl Outputs {
    pub(super) fn open(
        inputs: &[Input],
        records: Option<&Destination>,
        reports: &[(Destination, ReportFormat)],
    ) -> Result<Self, Failure> {
        let all: Vec<_> = records.into_iter().chain(reports.iter().map(|(to, _)| to)).collect();
        check_apart(inputs, &all)?;
        let reports = reports.iter().map(|(to, format)| Sink::open(to).map(|sink| (sink, *format)));
        Ok(Self {
            records: records.map(Sink::open).transpose()?,
            reports: reports.collect::<Result<_, _>>()?,
            summary: (!all.contains(&&Destination::Stdout)).then(Sink::stdout),
        })
    }

    /// Whether standard output is free for the summary.
    pub(super) fn has_summary(&self) -> bool {
        self.summary.is_some()
    }

    pub(crate) fn write_records(&mut self, text: &[u8]) -> Result<(), Failure> {
        Ok(self.records.iter_mut().try_for_each(|sink| sink.write(text))?)
    }

    /// Whether the only output was a pipe that has closed.
    pub(super) fn are_unwanted(&self) -> bool {
        let reports = self.reports.iter().map(|(sink, _)| sink);
        self.records.iter().chain(reports).chain(&self.summary).all(Sink::is_closed)
    }

    /// Puts the records in place, and prints nothing.
    pub(crate) fn finish_records(self) -> Result<(), Failure> {
        Ok(Sink::finish_all(self.records)?)
    }

    /// Writes the reports, puts all files in place and then prints the summary.
    pub(super) fn finish(
        mut self,
        json: &impl Serialize,
        html: impl Fn() -> String,
        summary: impl Fn() -> String,
    ) -> Result<(), Failure> {
        for (sink, format) in &mut self.reports {
            let text = match format {
                ReportFormat::Json => serde_json::to_string_pretty(json)? + "\n",
                ReportFormat::Html => html(),
            };
            sink.write(text.as_bytes())?;
        }
        Sink::finish_all(self.records.into_iter().chain(self.reports.into_iter().map(|(sink, _)| sink)))?;
        Ok(self.summary.iter_mut().try_for_each(|sink| sink.write(summary().as_bytes()))?)
    }
}
