//! Where the batches come from.

use crate::error::Error;
use crate::input::{Batch, Fill, OpenList, ReadTask};

/// A sequential supply of batches.
pub(crate) trait Feed: Send {
    type Batch: Default + Send;

    /// The next batch, if a worker can fill it without the feed. It is asked before each call of `fill`.
    fn read_task(&mut self) -> Option<ReadTask<Self::Batch>> {
        None
    }

    /// The batch as one of a list, if it is. Only in those are slow puzzles looked for.
    fn of_list(_batch: &mut Self::Batch) -> Option<&mut Batch> {
        None
    }

    /// Overwrites `batch` with the next one. Must not wait long: the pipeline can stop only between calls.
    fn fill(&mut self, batch: &mut Self::Batch) -> Result<Fill, Error>;
}

impl Feed for OpenList<'_> {
    type Batch = Batch;

    fn of_list(batch: &mut Batch) -> Option<&mut Batch> {
        Some(batch)
    }

    fn read_task(&mut self) -> Option<ReadTask> {
        OpenList::read_task(self)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        self.read(batch)
    }
}
