//! The objects, arrays and elements that enclose the current place in a document.

use super::found::{Found, fill_kept};

/// An object, array or element that has not closed yet.
#[derive(Default)]
pub(super) struct OpenNode {
    pub is_array: bool,
    /// Whether it stands under the key of a solution, or under `kept`, so that its grids are not puzzles.
    pub is_ignored: bool,
    /// Whether it stands under the column that the user chose.
    pub is_chosen: bool,
    /// Whether it has proved to be a list of puzzles. Each then becomes a record at once, without waiting for the
    /// node to close.
    pub is_list: bool,
    /// Whether it is a message of a chat, or an array of such messages.
    pub is_chat: bool,
    pub line: u64,
    /// The key of the next value. For an array, it is the key under which the array stands.
    pub key: Option<String>,
    /// The key of the latest value that held a puzzle.
    pub puzzle_key: Option<String>,
    /// The cells so far, if its items are the cells or rows of a grid.
    pub cells: String,
    /// The puzzles in it that are not records yet.
    pub found: Vec<Found>,
    /// Its value for each kept column, where it has one.
    pub kept: Vec<Option<String>>,
    /// The most lone digits in any of its texts that gave no puzzle. Many suggest a puzzle in an unknown form.
    pub unread_digits: usize,
    /// The side of a smaller Sudoku, such as 4×4, if it holds one.
    pub size: Option<usize>,
}

impl OpenNode {
    pub(super) fn add_cells(&mut self, cells: &str) {
        // Beyond the size of any puzzle, it only matters that there are too many.
        if self.cells.len() < 1000 {
            self.cells.push_str(cells);
        }
    }

    /// Takes over all but the puzzles from a child that has closed. `is_band` says that the child's cells are only
    /// part of a grid, such as one row.
    pub(super) fn take_over(&mut self, child: &Self, is_band: bool) {
        if is_band {
            self.add_cells(&child.cells);
        }
        if !self.is_array && !child.is_array && !self.is_list {
            fill_kept(&mut self.kept, &child.kept);
        }
        self.is_chat |= self.is_array && child.is_chat;
        self.unread_digits = self.unread_digits.max(child.unread_digits);
        self.size = self.size.or(child.size);
    }
}

/// The keys that lead to the next value, from the outermost.
fn keys(nodes: &[OpenNode]) -> impl DoubleEndedIterator<Item = &str> {
    nodes.iter().filter(|node| !node.is_array).filter_map(|node| node.key.as_deref())
}

pub(super) fn path(nodes: &[OpenNode]) -> String {
    Vec::from_iter(keys(nodes)).join(".")
}

/// Whether `name` is the key of the next value, or the last few keys of its path with dots between them.
pub(super) fn is_at(nodes: &[OpenNode], name: &str) -> bool {
    let mut rest = name.as_bytes();
    for key in keys(nodes).rev() {
        let Some(start) = rest.len().checked_sub(key.len()) else { break };
        match &rest[..start] {
            _ if !rest[start..].eq_ignore_ascii_case(key.as_bytes()) => break,
            [] => return true,
            [before @ .., b'.'] => rest = before,
            _ => break,
        }
    }
    false
}
