//! The grids that a search starts from.

use crate::climb::Goal;
use crate::error::Error;
use crate::input::List;
use crate::pipeline::{InputLog, Pipeline};
use crate::selection::GridTable;
use crate::solver::Puzzle;
use crate::solver::structure::neighbours::Exchange;

pub(super) struct Origins {
    /// The first of each class of isomorphs, as the list has it.
    pub grids: Vec<Puzzle>,
    pub classes: GridTable<()>,
}

impl Origins {
    pub(super) fn read(pipeline: &Pipeline, list: List) -> Result<(Self, InputLog), Error> {
        let mut grids = Vec::new();
        let (classes, log) = GridTable::of_list(pipeline, list, &mut |grid| grids.push(grid.clone()))?;
        Ok((Self { grids, classes }, log))
    }
}

/// What listing and climbing have in common.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub pipeline: &'a Pipeline,
    pub origins: &'a Origins,
    pub goal: Goal<'a>,
    pub exchange: Exchange,
}
