//! Bytes to puzzles: a [`source`] supplies bytes, [`forms`] reads them as a [`document`] or as [`text`], and the
//! [`Reader`] gathers the results into batches.

mod batch;
mod cause;
mod columns;
mod document;
mod fields;
mod forms;
mod grid;
mod identity;
mod lines;
mod open;
mod parse;
mod pattern;
mod reader;
mod row;
mod rows;
mod shard;
mod sizing;
mod small_file;
mod source;
mod table;
mod text;
mod transcript;

use std::io;
use std::path::PathBuf;

pub(crate) use batch::{Batch, Entry};
pub(crate) use identity::Identity;
pub(crate) use parse::read_argument;
pub(crate) use pattern::{pattern_from_text, read_pattern};
pub(crate) use reader::{Fill, Reader};
pub use rows::Chunk;
pub(crate) use rows::Rows;
pub(crate) use shard::Shard;
pub(crate) use small_file::read_small_file;

/// How inputs are read.
#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    /// The name of the puzzle column, or its number from 1.
    pub column: Option<String>,
    /// Whether an input that lacks `column` is read as if none were named.
    pub column_may_lack: bool,
    /// The columns to carry into the records.
    pub keep: Vec<String>,
    /// Whether batches carry the text of their puzzles.
    pub originals: bool,
    pub mmap: bool,
    /// The share of the records to hand on, if not all.
    pub shard: Option<Shard>,
}

/// Why an input cannot be read on.
type Refusal = String;

/// Where a list of puzzles comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
    /// The name in records and reports: the path as given, or `-`.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "-".into(),
            Self::File(path) => path.to_string_lossy().into_owned(),
        }
    }

    fn unreadable(&self, cause: io::Error) -> InputError {
        InputError::Unreadable { name: self.name(), cause }
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }
}

/// An input's name as messages give it.
pub(crate) fn spoken_name(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}

/// A fault that ends the run, unlike a malformed line.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("cannot read {}: {cause}", spoken_name(name))]
    Unreadable { name: String, cause: io::Error },
    #[error("{} holds no puzzle: {reason}", spoken_name(name))]
    NoPuzzle { name: String, reason: String },
}
