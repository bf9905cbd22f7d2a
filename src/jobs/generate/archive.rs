//! Puzzles that must not be made again.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::Error;
use crate::input::{Batch, List};
use crate::pipeline::{InputLog, Pipeline};
use crate::selection::{GridTable, Likeness};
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
        let open_list = list.open(Likeness::BATCH_LIMIT, pipeline.threads())?;
        let mut log = InputLog::new(open_list.bytes());
        let mut table = GridTable::default();
        let work = |(): &mut (), batch: &Batch, forms: &mut Vec<Puzzle>| {
            *forms = batch.puzzles().iter().map(Puzzle::canonical).collect();
            Ok(())
        };
        pipeline.run(
            open_list,
            || (),
            work,
            |batch, forms| {
                log.note(batch);
                for form in forms.iter() {
                    if !table.contains(form) {
                        table.insert(form, ())?;
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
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
