//! Results as text, and the places where it goes.

pub(crate) mod destination;
pub(crate) mod document;
mod duplicates;
mod explain;
mod fields;
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod pdf;
#[cfg(feature = "cli")]
pub(crate) mod progress;
mod record_file;
mod record_layout;
mod records;
pub(crate) mod reports;
#[cfg(feature = "cli")]
mod rows;
mod shortfall;
mod syntax;
#[cfg(feature = "arrow")]
mod table;
pub(crate) mod targets;
mod techniques;
mod unnamed_file;

pub(crate) use crate::text::{counted, tell};
pub(crate) use destination::{Destination, Output};
pub use document::Document;
pub(crate) use duplicates::{dedupe_summary, matches_header, write_matches};
pub(crate) use explain::{explanation_text, rated::rated_path_text};
pub(crate) use fields::field_list;
pub use record_file::RecordFile;
pub use record_layout::{RecordLayout, RecordText};
pub(crate) use records::TextFormat;
#[cfg(feature = "cli")]
pub(crate) use rows::RowWriter;
#[cfg(feature = "arrow")]
pub use table::ArrowStreams;
pub(crate) use targets::RecordFormat;
pub(crate) use techniques::technique_list;
