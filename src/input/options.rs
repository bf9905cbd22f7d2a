//! The options that say how a list is read.

use super::shard::Shard;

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
