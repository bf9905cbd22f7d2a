//! The formats and encodings that a list may have.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, one_named};

/// The format of a list. It is parsed from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Loose text: puzzles on lines or drawn as grids, among any other text.
    #[default]
    Text,
    /// A table with commas, semicolons, tabs or bars.
    Csv,
    /// A table with tabs.
    Tsv,
    /// One JSON document, or several in a row.
    Json,
    /// A row of JSON on each line.
    JsonLines,
    /// An XML document.
    Xml,
    /// A Parquet table.
    Parquet,
    /// An Arrow file or stream.
    Arrow,
    /// A NumPy array.
    NumPy,
    /// An Excel workbook.
    Xlsx,
    /// An OpenDocument spreadsheet.
    Ods,
}

impl InputFormat {
    /// Each with its name.
    pub const NAMED: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("json", Self::Json),
        ("jsonl", Self::JsonLines),
        ("xml", Self::Xml),
        ("parquet", Self::Parquet),
        ("arrow", Self::Arrow),
        ("npy", Self::NumPy),
        ("xlsx", Self::Xlsx),
        ("ods", Self::Ods),
    ];
}

impl fmt::Display for InputFormat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::NAMED.iter().find(|(_, it)| it == self).map_or("", |(name, _)| name))
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_named("format", name, Self::NAMED.iter().copied())
    }
}

/// A text encoding. It is parsed from a [label](https://encoding.spec.whatwg.org/#names-and-labels) such as
/// `windows-1252` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            let examples = "windows-1252, windows-1251, macintosh, shift_jis, gbk or utf-16le";
            ErrorKind::Request.because(format!("unknown encoding {label:?}; name one such as {examples}"))
        })
    }
}
