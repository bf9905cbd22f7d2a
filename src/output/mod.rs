//! Results as text, and the places where it goes.

#[cfg(feature = "cli")]
pub(crate) mod comparison;
#[cfg(feature = "cli")]
mod conclusion;
mod duplicates;
mod explain;
mod fields;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod outlet;
#[cfg(feature = "cli")]
pub(crate) mod pdf;
#[cfg(feature = "cli")]
pub(crate) mod progress;
mod record_file;
mod record_layout;
mod records;
#[cfg(feature = "cli")]
mod rows;
mod score;
#[cfg(feature = "cli")]
mod search;
mod shortfall;
mod summary;
mod syntax;
#[cfg(feature = "arrow")]
mod table;
pub(crate) mod targets;
mod techniques;
pub(crate) mod text;
mod unnamed_file;

pub(crate) use duplicates::{dedupe_summary, matches_header, write_matches};
pub(crate) use explain::{explanation_text, rated::rated_path_text};
pub(crate) use fields::field_list;
pub(crate) use outlet::{Destination, Outlet};
pub use record_file::RecordFile;
pub use record_layout::{RecordLayout, RecordText};
pub(crate) use records::TextFormat;
#[cfg(feature = "cli")]
pub(crate) use rows::RowWriter;
pub(crate) use summary::summary;
#[cfg(feature = "arrow")]
pub use table::ArrowStreams;
pub(crate) use targets::RecordFormat;
pub(crate) use techniques::technique_list;
pub(crate) use text::{counted, tell};
