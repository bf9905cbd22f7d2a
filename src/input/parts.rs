//! Deals out the records of a document or a workbook, which are read a large part at a time.

use std::io;
use std::sync::Arc;

use super::batch::Batch;
use super::document::DocumentReader;
use super::error::refusal_in_io;
use super::shard::{Shard, Share, Stretch};
use super::sizing::{ROW_BYTES, Sizing};
use super::source::InputBytes;
use super::workbook::WorkbookReader;

pub(super) enum PartReader {
    Document(Box<DocumentReader>),
    Workbook(WorkbookReader),
}

pub(super) struct Parts {
    pub reader: PartReader,
    /// The latest part, and how many of its records have been dealt out.
    pub part: Batch,
    dealt: usize,
    has_more: bool,
    /// Shards take turns at the records, as they do at the bytes of a stream.
    share: Share,
    /// The records that have been dealt out to any shard.
    records: u64,
}

impl Parts {
    pub(super) fn new(reader: PartReader, name: &Arc<str>, shard: Option<Shard>) -> Self {
        let share = shard.map_or(Share::All, |shard| Share::Stripes { shard, round: 0 });
        let mut part = Batch::default();
        part.file = name.clone();
        part.first_index = 1;
        Self { reader, part, dealt: 0, has_more: true, share, records: 0 }
    }

    pub(super) fn is_finished(&self) -> bool {
        !self.has_more && self.dealt == self.part.records()
    }

    /// Replaces `batch` by the next records, unless they belong to another shard. Returns whether it has read a part.
    pub(super) fn read(
        &mut self,
        source: &mut InputBytes,
        batch: &mut Batch,
        sizing: &mut Sizing,
    ) -> io::Result<bool> {
        let is_new = self.dealt == self.part.records();
        if is_new {
            let name = self.part.file.clone();
            self.part.first_index += std::mem::take(&mut self.dealt) as u64;
            self.part.clear();
            self.has_more = match &mut self.reader {
                PartReader::Document(document) => document.read(source, &mut self.part)?,
                PartReader::Workbook(workbook) => workbook.read(&mut self.part).map_err(refusal_in_io)?,
            };
            // Each sheet counts as a file.
            self.part.is_first = name != self.part.file;
            self.part.first_index = if self.part.is_first { 1 } else { self.part.first_index };
        }
        let left = self.part.records() - self.dealt;
        let rows = |bytes: u64| bytes.div_ceil(ROW_BYTES as u64).min(left as u64) as usize;
        let count = match self.share.at(self.records * ROW_BYTES as u64) {
            Stretch::Own(room) => {
                let count = sizing.rows(left).min(rows(room));
                *batch = self.part.piece(self.dealt..self.dealt + count);
                count
            }
            Stretch::Foreign(room) => rows(room),
            Stretch::Beyond => left,
        };
        self.dealt += count;
        self.records += count as u64;
        Ok(is_new)
    }
}
