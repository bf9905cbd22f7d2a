//! Puzzles in JSON, JSON Lines and XML.
//!
//! Either syntax is parsed strictly into a tree of nodes, up to the limit for a row at a time. `rows` tells which nodes
//! are rows and which are lists of them, and the recorder turns each row into a record.

mod json;
mod json_lines;
mod node;
mod reader;
mod recorder;
mod rows;
mod xml;

pub(super) use json::starts_like_json;
pub(super) use json_lines::{JsonLinesReader, is_json_row};
pub(super) use reader::DocumentReader;
pub(super) use recorder::Recorder;
