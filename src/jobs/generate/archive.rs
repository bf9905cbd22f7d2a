//! Puzzles that must not be made again.

use std::fmt;
use std::sync::Arc;

use crate::error::Error;
use crate::input::List;
use crate::pipeline::{InputLog, Pipeline};
use crate::selection::GridTable;
use crate::solver::Puzzle;

/// The puzzles of some list, which [`Generate`](super::Generate) keeps out together with their isomorphs. It takes
/// under 100 bytes for each.
#[derive(Clone)]
pub struct Archive(Arc<GridTable<()>>);

impl Archive {
    /// Reads the list, and tells what was read.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, or the pipeline is cancelled.
    pub fn read(pipeline: &Pipeline, list: List) -> Result<(Self, InputLog), Error> {
        let (table, log) = GridTable::of_list(pipeline, list, &mut |_| ())?;
        Ok((Self(table.into()), log))
    }

    /// Whether it has the puzzle, or an isomorph.
    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        self.0.contains(&puzzle.canonical())
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Archive").finish_non_exhaustive()
    }
}
