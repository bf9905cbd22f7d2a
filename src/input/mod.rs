//! Lists of puzzles, in every form that the command reads.

// Each part imports only from those above it:
//
// | Part | Job |
// | --- | --- |
// | `parse`, `batch` | The rules that all forms share, and the records that they fill. |
// | `source` | The bytes of a file or a pipe, unpacked and in one encoding. |
// | `table` | Rows with columns. |
// | `text` | Lines: puzzles, grids, comments, and a table's rows. |
// | `document` | JSON and XML. |
// | `forms` | Tells a document from text. |
// | `rows`, `columnar` | Rows in memory, and those of Parquet, Arrow and NumPy files. |
// | `cut` | Chunks of a plain file, for workers to parse. |
// | `reader` | Batches from inputs. |
// | `list`, `entries` | Either, as the library offers them. |

mod batch;
#[cfg(feature = "arrow")]
mod columnar;
mod cut;
mod document;
mod entries;
mod forms;
mod identity;
mod list;
mod open;
mod ordering_file;
mod panics;
mod parse;
mod pattern;
mod reader;
mod rows;
mod shard;
mod sizing;
mod small_file;
mod source;
mod table;
mod text;

use std::path::PathBuf;
use std::{fmt, io};

use crate::error::{Error, ErrorKind, Message};

pub(crate) use batch::{Batch, Entry, Malformed};
pub(crate) use cut::ReadTask;
pub use entries::{Entries, ListEntry, MalformedPuzzle, parse_if_puzzle};
pub(crate) use identity::Identity;
pub use list::List;
pub(crate) use list::OpenList;
pub use panics::is_panic_handled;
pub(crate) use parse::answer::read_answer;
pub use pattern::CluePattern;
pub(crate) use reader::Fill;
pub use rows::{Item, Source};
pub use shard::Shard;
pub(crate) use small_file::read_json_file;
pub(crate) use source::Container;

/// How inputs are read.
#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    /// The name of the puzzle column, or its number from 1.
    pub column: Option<String>,
    /// Whether an input that lacks `column` is read as if none were named.
    pub column_may_lack: bool,
    /// The columns to carry into the records.
    pub keep: Vec<String>,
    /// The column of the answers to score. An open list has it among those to keep.
    pub answer: Option<String>,
    /// What stands for a blank in rows of numbers. The digits follow it.
    pub offset: u8,
    /// Whether batches carry the text of their puzzles.
    pub originals: bool,
    /// Whether that of a puzzle from JSON Lines is its whole row.
    pub whole_rows: bool,
    pub mmap: bool,
    /// The share of the records to hand on, if not all.
    pub shard: Option<Shard>,
}

impl ReadOptions {
    /// Where the answer is among a record's kept values.
    pub(crate) fn answer_place(&self) -> Option<usize> {
        let answer = self.answer.as_ref()?;
        Some(self.keep.iter().position(|name| name == answer).unwrap_or(self.keep.len()))
    }
}

/// Why an input cannot be read on.
type Refusal = Message;

/// A file to read, or standard input. The path `-` converts to standard input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// This process's standard input.
    Stdin,
    /// A file, a pipe or a device.
    File(PathBuf),
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(spoken_name(&self.name()))
    }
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

    fn refused(&self, refusal: Refusal) -> InputError {
        InputError::Refused { name: self.name(), refusal }
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }
}

/// A record's `file` as messages give it: `-` is spelled out as standard input.
pub fn spoken_name(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}

/// A fault that ends the run, unlike a malformed line.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum InputError {
    Unreadable { name: String, cause: io::Error },
    Refused { name: String, refusal: Refusal },
    NoPuzzle { name: String, reason: Message },
}

impl InputError {
    fn message(&self) -> Message {
        let cannot_read = |name| Message::from(format!("cannot read {}: ", spoken_name(name)));
        match self {
            Self::Unreadable { name, cause } => cannot_read(name).and(cause.to_string()),
            Self::Refused { name, refusal } => cannot_read(name).and(refusal.clone()),
            Self::NoPuzzle { name, reason } => {
                Message::from(format!("{} holds no puzzle: ", spoken_name(name))).and(reason.clone())
            }
        }
    }
}

impl From<InputError> for Error {
    fn from(fault: InputError) -> Self {
        let error = Self::new(ErrorKind::Input, fault.message());
        match fault {
            InputError::Unreadable { cause, .. } => error.caused_by(cause),
            InputError::Refused { .. } | InputError::NoPuzzle { .. } => error,
        }
    }
}
