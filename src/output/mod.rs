//! Results as text, and the places where it goes.

pub(crate) mod comparison;
mod draft;
mod duplicates;
mod explain;
pub(crate) mod html;
pub(crate) mod pdf;
mod progress;
mod records;
mod search;
mod sink;
mod summary;
mod syntax;
mod techniques;
pub(crate) mod text;

pub(crate) use comparison::comparison_summary;
pub(crate) use duplicates::{dedupe_summary, matches_header, write_match};
pub(crate) use explain::explanation_text;
pub(crate) use html::explanation_page;
pub(crate) use progress::{Activity, Progress};
pub(crate) use records::{RecordFormat, RecordWriter};
pub(crate) use sink::{Destination, Sink};
pub(crate) use summary::summary;
pub(crate) use techniques::technique_list;
pub(crate) use text::{counted, tell};
