//! Runs programs on lists, checks their answers and takes their times. It knows nothing of `judge` or `show`.

pub(super) mod answers;
mod children;
pub(super) mod context;
mod cores;
pub(super) mod entrant;
mod inside;
mod outside;
mod pace;
mod serial;
pub(super) mod slices;
mod solutions;
pub(super) mod stats;
pub(super) mod survey;
mod workspace;

use std::io;
use std::path::PathBuf;

use super::plan::BenchPlan;
pub use outside::peak_memory;
use workspace::Workspace;
pub use workspace::clear_away;

/// What all parts of one benchmark share.
pub(crate) struct Session<'a> {
    pub plan: &'a BenchPlan,
    pub workspace: Workspace,
    own_executable: PathBuf,
    /// Is told what the benchmark is busy with.
    pub announce: &'a dyn Fn(&str),
}

impl<'a> Session<'a> {
    pub(super) fn new(plan: &'a BenchPlan, announce: &'a dyn Fn(&str)) -> io::Result<Self> {
        Ok(Self { plan, workspace: Workspace::new()?, own_executable: plan.executable.clone(), announce })
    }
}
