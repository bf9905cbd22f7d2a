//! Output arguments: where each goes, and in which format.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;

use super::failure::usage;
use crate::error::Error;
use crate::output::targets::{Formats, format_of};
use crate::output::{Destination, Document, Output};

/// Parses the destination and the format of an argument. `-` is standard output in the first of `formats`, which pipes and
/// devices get too unless their names say otherwise.
pub(super) fn target<T: Copy + Send + Sync>(
    formats: Formats<T>,
) -> impl TypedValueParser<Value = (Destination, T)> {
    PathBufValueParser::new().try_map(move |path: PathBuf| {
        if path == Path::new("-") {
            return Ok((Destination::Stdout, formats[0].1));
        }
        // Such as /dev/null, or what a shell makes of >(gzip).
        let is_device = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let format = format_of(&path, formats)
            .or_else(|unknown| if is_device { Ok(formats[0].1) } else { Err(unknown) })
            .map_err(|unknown| usage(format!("{unknown}, or - for standard output")));
        format.map(|format| (Destination::File(path), format))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReportFormat {
    Json,
    Html,
    Markdown,
    Csv,
}

pub(super) const REPORT_FORMATS: Formats<ReportFormat> = &[
    ("json", ReportFormat::Json),
    ("html", ReportFormat::Html),
    ("md", ReportFormat::Markdown),
    ("csv", ReportFormat::Csv),
];

impl ReportFormat {
    pub(super) fn write(
        self,
        stored: &impl Serialize,
        document: &Document,
        to: &mut Output,
    ) -> Result<(), Error> {
        match self {
            Self::Json => to.write_json(stored),
            Self::Html => to.write(document.to_html().as_bytes()),
            Self::Markdown => to.write(document.to_markdown().as_bytes()),
            Self::Csv => to.write(document.to_csv().as_bytes()),
        }
    }
}
