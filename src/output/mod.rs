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
mod records;
#[cfg(feature = "cli")]
mod search;
mod shortfall;
mod summary;
mod syntax;
pub(crate) mod targets;
mod techniques;
pub(crate) mod text;
mod unnamed_file;

pub(crate) use duplicates::{dedupe_summary, matches_header, write_matches};
pub(crate) use explain::{explanation_text, rated::rated_path_text};
pub(crate) use fields::field_list;
pub(crate) use outlet::{Destination, Outlet};
pub use record_file::RecordFile;
pub(crate) use records::RecordFormat;
pub use records::{RecordLayout, RecordText};
pub(crate) use summary::summary;
pub(crate) use techniques::technique_list;
pub(crate) use text::{counted, tell};
