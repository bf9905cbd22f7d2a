//! Results as text, tables and pages, and the places where they go.

#[cfg(feature = "arrow")]
mod arrow_streams;
mod destination;
pub(crate) mod document;
pub(crate) mod explain;
mod formats;
pub(crate) mod html;
mod json_lines;
mod overlap;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
pub(crate) mod pictures;
mod record_file;
mod record_layout;
mod records;
mod report_files;
pub(crate) mod reports;
mod row_file;
mod syntax;
#[cfg(feature = "arrow")]
mod table;
mod unnamed_file;

#[cfg(feature = "arrow")]
pub use arrow_streams::ArrowStreams;
pub use destination::{Destination, Output};
pub use document::Document;
pub use formats::{RecordFormat, ReportFormat};
pub use json_lines::JsonLines;
pub use overlap::check_apart;
pub use pictures::is_pattern;
pub use record_file::RecordFile;
pub use record_layout::{RecordLayout, RecordText};
pub(crate) use records::TextFormat;
pub use report_files::ReportFiles;
pub use row_file::RowFile;

/// Numbers and text as ninefold's own messages write them.
pub mod text {
    pub use crate::text::{counted, grouped, hanging, percent, printable};
}
