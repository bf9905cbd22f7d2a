//! The state that all measurements of one benchmark share.

use std::io;
use std::path::PathBuf;

use super::workspace::Workspace;
use crate::bench::plan::BenchPlan;

/// What all parts of one benchmark share.
pub(crate) struct Session<'a> {
    pub plan: &'a BenchPlan,
    pub workspace: Workspace,
    pub(super) own_executable: PathBuf,
    /// Called with a few words whenever the benchmark starts a new activity.
    pub announce: &'a dyn Fn(&str),
}

impl<'a> Session<'a> {
    pub(crate) fn new(plan: &'a BenchPlan, announce: &'a dyn Fn(&str)) -> io::Result<Self> {
        Ok(Self { plan, workspace: Workspace::new()?, own_executable: plan.executable.clone(), announce })
    }
}
