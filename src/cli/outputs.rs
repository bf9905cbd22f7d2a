//! The records, reports and summary of one run.

use ninefold::input::Input;
use ninefold::jobs::{CompareSink, Flow, InputLog, Progress, Records, Sink};
use ninefold::output::{
    Destination, Document, Output, RecordFile, RecordFormat, RecordLayout, RecordText, ReportFiles,
    ReportFormat, check_apart,
};
use ninefold::{Error, Field, Ordering};
use serde::Serialize;

use super::common::stop_if;
use super::failure::{Exit, Failure};
use super::messages::{conclude, note_skipped};
use super::progress::Meter;

/// All outputs, opened before the work starts so that a bad path costs no time.
pub(super) struct Outputs {
    records: Option<RecordFile>,
    reports: ReportFiles,
    summary: Option<Output>,
    meter: Meter,
}

impl Outputs {
    pub(super) fn open(
        inputs: &[Input],
        records: Option<&(Destination, RecordFormat)>,
        reports: &[(Destination, ReportFormat)],
    ) -> Result<Self, Error> {
        let all: Vec<_> =
            records.map(|(to, _)| to).into_iter().chain(reports.iter().map(|(to, _)| to)).collect();
        check_apart(inputs, &all)?;
        Ok(Self {
            records: records.map(|(to, format)| RecordFile::open(to, *format)).transpose()?,
            reports: ReportFiles::open(reports, inputs)?,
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

    /// Ends a run over a list, and tells of the lines that held no puzzle. `finish` is skipped if nobody reads any
    /// output any more.
    pub(super) fn end_run(
        mut self,
        log: &InputLog,
        finish: impl FnOnce(Self) -> Result<(), Error>,
    ) -> Result<Exit, Failure> {
        self.meter.clear();
        if self.are_all_closed() {
            return Ok(Exit::Done);
        }
        if !self.has_summary() {
            note_skipped(log);
        }
        finish(self)?;
        Ok(conclude(log))
    }

    /// Writes the report in each format, puts all files in place and then prints the summary.
    pub(super) fn finish<'a, R>(self, report: &'a R) -> Result<(), Error>
    where
        R: Serialize,
        Document: From<&'a R>,
    {
        self.finish_beside(report, None)
    }

    /// The same with one more file.
    pub(super) fn finish_beside<'a, R>(self, report: &'a R, other: Option<Output>) -> Result<(), Error>
    where
        R: Serialize,
        Document: From<&'a R>,
    {
        let records = self.records.map(RecordFile::into_output).transpose()?;
        self.reports.finish(report, records.into_iter().chain(other))?;
        self.summary.map_or(Ok(()), |mut output| output.write(Document::from(report).to_text().as_bytes()))
    }

    /// For a run without a report.
    pub(super) fn finish_records(self) -> Result<(), Error> {
        self.records.map_or(Ok(()), RecordFile::finish)
    }

    fn are_all_closed(&self) -> bool {
        self.records.as_ref().is_none_or(RecordFile::is_closed)
            && self.reports.are_closed()
            && self.summary.as_ref().is_none_or(Output::is_closed)
    }
}

impl Sink for Outputs {
    type Format = RecordLayout;
    type Encoded = RecordText;

    fn ordering(&mut self, ordering: &Ordering) {
        if let Some(file) = &mut self.records {
            file.ordering(ordering);
        }
    }

    fn begin(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        self.records.as_mut().map_or(Ok(None), |file| file.begin(fields))
    }

    fn encode(layout: &RecordLayout, records: &Records, text: &mut RecordText) {
        RecordFile::encode(layout, records, text);
    }

    fn accept(&mut self, records: &RecordText, progress: Progress) -> Flow {
        self.meter.show(progress);
        if let Some(file) = &mut self.records {
            let _ = file.accept(records, progress)?;
        }
        Ok(stop_if(self.are_all_closed()))
    }
}

impl CompareSink for Outputs {
    fn begin_comparison(&mut self, fields: &[Field]) -> Result<Option<RecordLayout>, Error> {
        self.records.as_mut().map_or(Ok(None), |file| file.begin_comparison(fields))
    }

    fn encode_comparison(layout: &RecordLayout, orderings: &[(&str, Records)], text: &mut RecordText) {
        RecordFile::encode_comparison(layout, orderings, text);
    }
}
