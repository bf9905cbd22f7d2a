//! The grids that a search starts from.

use crate::climb::Goal;
use crate::error::{Error, Message};
use crate::input::List;
use crate::pipeline::{InputLog, Pipeline};
use crate::selection::GridTable;
use crate::solver::Puzzle;
use crate::solver::generate::FEWEST_CLUES;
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

impl Search<'_> {
    /// Why nothing can be found, if the numbers of clues show that.
    pub(super) fn hopelessness(&self, climbs: bool) -> Option<Message> {
        let Self {
            origins: Origins { grids, .. }, goal, exchange: Exchange { drop, add, same_pattern }, ..
        } = *self;
        let allowed = &goal.criteria.clues;
        let reach = |grid: &Puzzle| match grid.clues().checked_sub(drop) {
            _ if climbs && !same_pattern => Some(*allowed.end()),
            left => left.map(|left| left + add),
        };
        // Pencil marks can have one solution without any clue.
        let is_enough = |grid: &&Puzzle| grid.cells().is_none() || reach(grid) >= Some(FEWEST_CLUES);
        let mut counts = grids.iter().filter(is_enough).filter_map(reach).peekable();
        Some(if grids.is_empty() {
            "the list has no grid to start from".into()
        } else if same_pattern && grids.iter().all(|grid| grid.clues() == 0) {
            "the list's grids have no clue, since x is a blank in a list; write digits in the cells of a pattern".into()
        } else if counts.peek().is_none() {
            format!(
                "every new grid would have fewer than {FEWEST_CLUES} clues, and so not exactly one solution"
            )
            .into()
        } else if !counts.any(|count| allowed.contains(&count)) {
            "no new grid would have the number of clues that the conditions ask for".into()
        } else {
            return None;
        })
    }
}
