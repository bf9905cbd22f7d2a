//! Lists of puzzles, in every form that the command reads.

// A module imports only from the rows above its own, and from those named before it in its row. This file only
// re-exports, so no module here imports from it. Likewise, no file in a folder imports from that folder's `mod.rs`.
//
// | Modules | Job |
// | --- | --- |
// | `location`, `error`, `panics`, `shard`, `options`, `sizing` | What to read and how, and what can go wrong. |
// | `parse`, `malformed` | The rules that all forms share: which text is a puzzle, and which is a damaged one. |
// | `source` | The bytes of a file or a pipe, decompressed and in one encoding. |
// | `identity` | Hashes of what was read, by which reports are checked against each other. |
// | `table_rows`, `batch`, `latest` | The records that readers fill in, and which full grids are only solutions. |
// | `table` | Rows of text with columns. |
// | `text` | Lines: puzzles, grids, comments, and a table's rows. |
// | `document` | JSON and XML. |
// | `forms` | Tells a document from lines of text. |
// | `rows`, `columnar` | Rows in memory, and the rows of Parquet, Arrow and NumPy files. |
// | `cut` | Chunks of a plain file, which workers parse in parallel. |
// | `open`, `reader` | Batches from one input, and from all inputs in turn. |
// | `open_list`, `entries`, `list` | The public `List`, of files or of rows in memory, and the ways to read it. |
// | `small_file`, `ordering_file`, `pattern` | Files that are not lists, and are read whole. |

mod batch;
#[cfg(feature = "arrow")]
mod columnar;
mod cut;
mod document;
mod entries;
mod error;
mod forms;
mod identity;
mod latest;
mod list;
mod location;
mod malformed;
mod open;
mod open_list;
mod options;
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
#[cfg(feature = "arrow")]
mod table_rows;
mod text;

pub(crate) use batch::{Batch, Entry, Fill, Malformed};
pub(crate) use cut::ReadTask;
pub use entries::{Entries, ListEntry};
pub(crate) use identity::Identity;
pub use list::List;
pub use location::{Input, spoken_name};
pub use malformed::{MalformedPuzzle, parse_if_puzzle};
pub(crate) use open_list::OpenList;
pub use panics::is_panic_handled;
pub(crate) use parse::answer::read_answer;
pub use pattern::CluePattern;
pub use rows::{Item, Source};
pub use shard::Shard;
pub(crate) use small_file::read_json_file;
pub(crate) use source::Container;
