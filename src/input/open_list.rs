//! A list that is being read, whether from files or from rows in memory.

use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::cut::ReadTask;
use super::identity::Identity;
use super::reader::Reader;
use super::rows::RowReader;
use crate::error::Error;

/// An open list.
pub(crate) enum OpenList<'a> {
    Files(Box<Reader>),
    Rows(RowReader<'a>),
}

impl OpenList<'_> {
    /// The next batch, if a worker can read it on its own. Only a list that was opened for several threads has any.
    pub(crate) fn read_task(&mut self) -> Option<ReadTask> {
        match self {
            Self::Files(reader) => reader.read_task(),
            Self::Rows(_) => None,
        }
    }

    /// Replaces the contents of `batch` with the next records. After a [read task](Self::read_task), this must wait until
    /// there is no further one.
    pub(crate) fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        match self {
            Self::Files(reader) => Ok(reader.read(batch)?),
            Self::Rows(rows) => rows.read(batch),
        }
    }

    /// Asks, before the first batch, for the identity of the list. It is there once all is read.
    pub(crate) fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        match self {
            Self::Files(reader) => reader.identify(),
            Self::Rows(rows) => rows.identity.clone(),
        }
    }

    /// Before the first batch: where [`Batch::bytes_read`] will end, if that is known.
    pub(crate) fn bytes(&self) -> Option<u64> {
        match self {
            Self::Files(reader) => reader.bytes_waiting(),
            Self::Rows(rows) => Some(rows.bytes()),
        }
    }

    /// The most records in a batch, which may be lowered between batches.
    pub(crate) fn batch_limit_mut(&mut self) -> &mut usize {
        match self {
            Self::Files(reader) => reader.batch_limit_mut(),
            Self::Rows(rows) => &mut rows.sizing.limit,
        }
    }
}
