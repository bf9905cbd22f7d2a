//! The formats of records and reports, and the extensions that stand for them.

use std::path::Path;

use serde::Serialize;

use super::destination::Output;
use super::document::Document;
use super::records::TextFormat;
use crate::error::{Error, ErrorKind};

/// A format for records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// `.jsonl`
    #[default]
    JsonLines,
    /// `.csv`
    Csv,
    /// `.tsv`
    Tsv,
    /// `.parquet`
    #[cfg(feature = "arrow")]
    Parquet,
    /// `.arrow` or `.feather`
    #[cfg(feature = "arrow")]
    Arrow,
}

impl RecordFormat {
    /// The format that a file's extension stands for.
    ///
    /// # Errors
    ///
    /// It stands for none.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        let formats = [
            ("jsonl", Self::JsonLines),
            ("csv", Self::Csv),
            ("tsv", Self::Tsv),
            #[cfg(feature = "arrow")]
            ("parquet", Self::Parquet),
            #[cfg(feature = "arrow")]
            ("arrow", Self::Arrow),
            #[cfg(feature = "arrow")]
            ("feather", Self::Arrow),
        ];
        by_extension(path, &formats)
    }

    /// `None` for a format of columns.
    pub(crate) fn text(self) -> Option<TextFormat> {
        match self {
            Self::JsonLines => Some(TextFormat::JsonLines),
            Self::Csv => Some(TextFormat::Csv),
            Self::Tsv => Some(TextFormat::Tsv),
            #[cfg(feature = "arrow")]
            Self::Parquet | Self::Arrow => None,
        }
    }
}

/// A format for a report, a comparison or a benchmark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// `.json`: the stored format, which has every figure and can be read back.
    #[default]
    Json,
    /// `.html`
    Html,
    /// `.md`
    Markdown,
    /// `.csv`
    Csv,
    /// `.svg`: only the charts.
    Svg,
}

impl ReportFormat {
    /// The format that a file's extension stands for.
    ///
    /// # Errors
    ///
    /// It stands for none.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        by_extension(
            path,
            &[
                ("json", Self::Json),
                ("html", Self::Html),
                ("md", Self::Markdown),
                ("csv", Self::Csv),
                ("svg", Self::Svg),
            ],
        )
    }

    /// Writes a report in this format.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn write<'a, R>(self, report: &'a R, to: &mut Output) -> Result<(), Error>
    where
        R: Serialize,
        Document: From<&'a R>,
    {
        let draw = match self {
            Self::Json => return to.write_json(report),
            Self::Html => Document::to_html,
            Self::Markdown => Document::to_markdown,
            Self::Csv => Document::to_csv,
            Self::Svg => Document::to_svg,
        };
        to.write(draw(&Document::from(report)).as_bytes())
    }
}

pub(super) fn by_extension<T: Copy>(path: &Path, formats: &[(&str, T)]) -> Result<T, Error> {
    let extension = path.extension().unwrap_or_default();
    let found = formats.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let known: Vec<_> = formats.iter().map(|(known, _)| format!(".{known}")).collect();
        ErrorKind::Request.because(format!("the extension sets the format: use {}", known.join(", ")))
    })
}
