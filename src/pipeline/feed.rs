//! Where the batches come from.

use crate::error::Error;
use crate::input::{Batch, Fill, OpenList, ReadTask};

/// Hands out batches, one at a time and in order.
pub(crate) trait Feed: Send {
    type Batch: Default + Send;

    /// A task with which a worker can fill the next batch on its own. If there is none, [`fill`](Self::fill) is
    /// called.
    fn read_task(&mut self) -> Option<ReadTask<Self::Batch>> {
        None
    }

    /// The puzzles in a batch, if they come from a list. Only such batches are watched for slow puzzles.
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
        (**self).read_task()
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        self.read(batch)
    }
}
