//! A list that is being read, whether from files or from rows in memory.

use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::cut::ReadTask;
use super::identity::Identity;
use crate::error::Error;

pub(crate) type OpenList<'a> = Box<dyn Batches + 'a>;

/// A list that hands out its records in batches.
pub(crate) trait Batches: Send {
    /// A task with which a worker reads the next batch on its own, if the input can be cut into chunks here.
    /// Otherwise the caller must use [`read`](Self::read). A list that was opened for one thread has no tasks.
    fn read_task(&mut self) -> Option<ReadTask> {
        None
    }

    /// Replaces the contents of `batch` with the next records. Once [`read_task`](Self::read_task) has given a task,
    /// do not call this until `read_task` returns `None`.
    fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error>;

    /// Asks for the list's identity to be computed. Call it before the first batch. The returned cell is filled once
    /// the whole list has been read.
    fn identify(&mut self) -> Arc<OnceLock<Identity>>;

    /// The value that [`Batch::bytes_read`] will have at the end, unless an input is a stream. Call it before the first
    /// batch.
    fn bytes(&self) -> Option<u64>;

    /// The most records in a batch. The caller may lower it between batches.
    fn batch_limit_mut(&mut self) -> &mut usize;
}
