//! What is known of the objects, arrays and elements around the place where reading stands.

use super::found::{Found, fill_kept};

/// An object, array or element that has not closed yet.
#[derive(Default)]
pub(super) struct OpenNode {
    pub is_array: bool,
    /// Under the key of a solution, or of the chosen column.
    pub is_ignored: bool,
    pub is_chosen: bool,
    /// Its puzzles are records of their own, and do not wait.
    pub is_list: bool,
    /// A message of a chat, or an array of them.
    pub is_chat: bool,
    pub line: u64,
    /// The key of the value to come, and of the latest that held a puzzle. An array has the key under which it stands.
    pub key: Option<String>,
    pub puzzle_key: Option<String>,
    pub cells: String,
    pub found: Vec<Found>,
    pub kept: Vec<Option<String>>,
    /// Of its text that gave no puzzle: the lone digits, and the size of a smaller Sudoku.
    pub unread_digits: usize,
    pub size: Option<usize>,
}

impl OpenNode {
    pub(super) fn add_cells(&mut self, cells: &str) {
        // Past any puzzle's size, only the fact matters.
        if self.cells.len() < 1000 {
            self.cells.push_str(cells);
        }
    }

    /// Learns what a node within it held besides puzzles.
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

/// The keys that lead to the value that is due.
fn keys(nodes: &[OpenNode]) -> impl DoubleEndedIterator<Item = &str> {
    nodes.iter().filter(|node| !node.is_array).filter_map(|node| node.key.as_deref())
}

pub(super) fn path(nodes: &[OpenNode]) -> String {
    Vec::from_iter(keys(nodes)).join(".")
}

/// Whether `name` is the key of the value that is due, or the last few keys with dots between them.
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
