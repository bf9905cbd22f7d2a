//! The files that one report is written to.

use std::path::PathBuf;

use serde::Serialize;

use super::destination::{Destination, Output};
use super::document::{CHART_OPENING, Document};
use super::formats::ReportFormat;
use super::pictures;
use crate::error::Error;
use crate::input::Input;

/// Where a report goes, in each of its formats. An `.svg` with `%n` in its name stands for a numbered file for each chart.
pub struct ReportFiles {
    files: Vec<(Output, ReportFormat)>,
    patterns: Vec<PathBuf>,
    inputs: Vec<Input>,
}

impl ReportFiles {
    /// Opens them before the work starts, so that a bad path costs no time. No chart will replace one of the `inputs`.
    ///
    /// # Errors
    ///
    /// A file cannot be written.
    pub fn open(targets: &[(Destination, ReportFormat)], inputs: &[Input]) -> Result<Self, Error> {
        let mut opened = Self { files: Vec::new(), patterns: Vec::new(), inputs: inputs.into() };
        for (destination, format) in targets {
            match (destination, format) {
                (Destination::File(path), ReportFormat::Svg) if pictures::is_pattern(path) => {
                    pictures::make_folder(path)?;
                    opened.patterns.push(path.clone());
                }
                _ => opened.files.push((Output::open(destination)?, *format)),
            }
        }
        Ok(opened)
    }

    /// Whether there are none, or only pipes whose readers have gone.
    pub fn are_closed(&self) -> bool {
        self.patterns.is_empty() && self.files.iter().all(|(output, _)| output.is_closed())
    }

    /// Writes the report, and puts its files in place together with the run's `other` outputs.
    ///
    /// # Errors
    ///
    /// The disk is full, or a file cannot be renamed.
    pub fn finish<'a, R>(
        mut self,
        report: &'a R,
        other: impl IntoIterator<Item = Output>,
    ) -> Result<(), Error>
    where
        R: Serialize,
        Document: From<&'a R>,
    {
        for (output, format) in &mut self.files {
            format.write(report, output)?;
        }
        let staged = Output::stage_all(
            other.into_iter().chain(self.files.into_iter().map(|(output, _)| output)).map(Ok),
        )?;
        for pattern in &self.patterns {
            let numbered = (1..).map(|number| number.to_string()).zip(Document::from(report).to_svg_files());
            pictures::write((numbered, CHART_OPENING), pattern, &self.inputs)?;
        }
        staged.publish()
    }
}
