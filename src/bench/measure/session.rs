//! The state that all measurements of one benchmark share.

use std::cell::{Cell, RefCell};
use std::io;

use super::solutions::Habits;
use super::workspace::Workspace;
use crate::bench::failed::FailedPuzzle;
use crate::bench::plan::Bench;
use crate::bench::work::Task;

/// What all parts of one benchmark share.
pub(crate) struct Session<'a> {
    pub plan: &'a Bench,
    pub workspace: Workspace,
    /// Each kind of work on each list.
    pub tasks: &'a [Task],
    /// Called with a few words whenever the benchmark starts a new activity.
    pub announce: &'a dyn Fn(&str),
    /// The subject's, as far as they have been seen.
    pub habits: Cell<Habits>,
    /// The subject's, so far.
    pub failures: RefCell<Vec<FailedPuzzle>>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(plan: &'a Bench, tasks: &'a [Task], announce: &'a dyn Fn(&str)) -> io::Result<Self> {
        Ok(Self {
            plan,
            workspace: Workspace::new()?,
            tasks,
            announce,
            habits: Habits::ONLY_GRIDS.into(),
            failures: RefCell::default(),
        })
    }
}
