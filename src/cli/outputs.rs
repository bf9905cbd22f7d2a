//! The records, reports and summary of one run.

use super::common::stop_if;
use crate::error::Error;
use crate::input::Input;
use crate::jobs::{Flow, Progress, Records, Sink};
use crate::output::progress::Meter;
use crate::output::targets::check_apart;
use crate::output::{Destination, Output, RecordFile, RecordFormat, RecordLayout, RecordText};
use crate::schema::Field;
use crate::solver::Ordering;

/// All outputs, opened before the work starts so that a bad path costs no time. `F` is the format of a report.
pub(super) struct Outputs<F> {
    pub records: Option<RecordFile>,
    reports: Vec<(Output, F)>,
    summary: Option<Output>,
    meter: Meter,
}

impl<F: Copy> Outputs<F> {
    pub(super) fn open(
        inputs: &[Input],
        records: Option<&(Destination, RecordFormat)>,
        reports: &[(Destination, F)],
    ) -> Result<Self, Error> {
        let all: Vec<_> =
            records.map(|(to, _)| to).into_iter().chain(reports.iter().map(|(to, _)| to)).collect();
        check_apart(inputs, &all)?;
        let record_file = |&(ref to, format): &_| RecordFile::open(to, format);
        let reports = reports.iter().map(|(to, format)| Output::open(to).map(|output| (output, *format)));
        Ok(Self {
            records: records.map(record_file).transpose()?,
            reports: reports.collect::<Result<_, _>>()?,
            summary: (!all.contains(&&Destination::Stdout)).then(Output::stdout),
            meter: Meter::new(matches!(records, Some((Destination::Stdout, _)))),
        })
    }

    pub(super) fn without_summary(self) -> Self {
        Self { summary: None, ..self }
    }

    /// Whether standard output is free for the summary.
    pub(super) fn has_summary(&self) -> bool {
        self.summary.is_some()
    }

    /// Whether the only output was a pipe that has closed.
    pub(super) fn are_unwanted(&self) -> bool {
        let reports = self.reports.iter().map(|(output, _)| output);
        self.records
            .iter()
            .map(|file| &file.output)
            .chain(reports)
            .chain(&self.summary)
            .all(Output::is_closed)
    }

    /// Clears the progress bar, so that messages can follow.
    pub(super) fn end_progress(&mut self) {
        self.meter = Meter::new(true);
    }

    /// Writes the reports, puts all files in place and then prints the summary.
    pub(super) fn finish(
        mut self,
        report: impl Fn(F, &mut Output) -> Result<(), Error>,
        summary: impl Fn() -> String,
    ) -> Result<(), Error> {
        for (output, format) in &mut self.reports {
            report(*format, output)?;
        }
        let records = self.records.map(RecordFile::end).transpose()?;
        Output::finish_all(records.into_iter().chain(self.reports.into_iter().map(|(output, _)| output)))?;
        self.summary.iter_mut().try_for_each(|output| output.write(summary().as_bytes()))
    }
}

impl<F: Copy> Sink for Outputs<F> {
    type Format = RecordLayout;
    type Encoded = RecordText;

    fn ordering(&mut self, ordering: &Ordering) {
        self.records.iter_mut().for_each(|file| file.ordering(ordering));
    }

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        self.records.as_mut().map_or(Ok(None), |file| file.begin(fields))
    }

    fn encode(layout: &RecordLayout, records: &Records, text: &mut RecordText) {
        RecordFile::encode(layout, records, text);
    }

    fn accept(&mut self, records: &RecordText, progress: Progress) -> Flow {
        self.meter.show(progress);
        self.records.iter_mut().try_for_each(|file| file.accept(records, progress).map(drop))?;
        Ok(stop_if(self.are_unwanted()))
    }
}
