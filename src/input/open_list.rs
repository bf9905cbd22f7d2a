//! A list that is being read, whether from files or from rows in memory.

use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::cut::ReadTask;
use super::identity::Identity;
use super::reader::Reader;
use super::rows::RowReader;
use crate::error::Error;

/// A list that hands out its records in batches.
pub(crate) enum OpenList<'a> {
    Files(Box<Reader>),
    Rows(RowReader<'a>),
}

impl OpenList<'_> {
    /// A task with which a worker reads the next batch on its own, if the input can be cut into chunks here.
    /// Otherwise the caller must use [`read`](Self::read). A list that was opened for one thread has no tasks.
    pub(crate) fn read_task(&mut self) -> Option<ReadTask> {
        match self {
            Self::Files(reader) => reader.read_task(),
            Self::Rows(_) => None,
        }
    }

    /// Replaces the contents of `batch` with the next records. Once [`read_task`](Self::read_task) has given a task,
    /// do not call this until `read_task` returns `None`.
    pub(crate) fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        match self {
            Self::Files(reader) => reader.read(batch),
            Self::Rows(rows) => rows.read(batch),
        }
    }

    /// Asks for the list's identity to be computed. Call it before the first batch. The returned cell is filled once
    /// the whole list has been read.
    pub(crate) fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        match self {
            Self::Files(reader) => reader.identify(),
            Self::Rows(rows) => rows.identity.clone(),
        }
    }

    /// The value that [`Batch::bytes_read`] will have at the end, if that is known. Call it before the first batch.
    pub(crate) fn bytes(&self) -> Option<u64> {
        match self {
            Self::Files(reader) => reader.bytes(),
            Self::Rows(rows) => Some(rows.bytes()),
        }
    }

    /// The most records in a batch. The caller may lower it between batches.
    pub(crate) fn batch_limit_mut(&mut self) -> &mut usize {
        match self {
            Self::Files(reader) => reader.batch_limit_mut(),
            Self::Rows(rows) => &mut rows.sizing.limit,
        }
    }
}
