//! What a worker does with one chunk: it reads and parses the lines, and then learns their place in the file.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use super::prefix_sum::{Extent, Ticket};
use crate::input::batch::Batch;
use crate::input::form::Form;
use crate::input::latest::Latest;
use crate::input::line_reader::LineReader;
use crate::input::read_at::read_at;

/// Text is copied in pieces that stay in the cache until they are parsed.
const PIECE_BYTES: usize = 64 << 10;
/// How far back from a cut the start of its line is looked for. A longer line makes the chunk fail.
const LOOK_BACK: usize = 4 << 10;

/// The place at which a series of chunks starts, and what all its chunks have in common.
pub(in crate::input) struct StartPoint {
    /// A copy of the reader at that place, where it is at rest.
    pub reader: LineReader,
    /// The size of the input before that place.
    pub before: Extent,
    /// Whether the records belong to this shard. Those of other shards are only counted.
    pub is_own: bool,
    pub name: Arc<str>,
    pub form: Arc<Form>,
    /// The value of [`Batch::bytes_read`] at that place.
    pub bytes_read: u64,
}

/// The lines whose line feeds lie in a range of bytes.
pub(super) struct Chunk {
    pub file: Arc<File>,
    pub start_point: Arc<StartPoint>,
    pub range: Range<u64>,
    /// The most records that its batch may hold.
    pub limit: usize,
    pub ticket: Ticket,
}

impl Chunk {
    /// Replaces the contents of `batch` with the chunk's records. Returns false if it has none, or if this chunk or
    /// an earlier one failed.
    pub(super) fn read(self, batch: &mut Batch) -> bool {
        batch.clear();
        let Some((extent, latest)) = self.parse(batch) else { return false };
        let Some(earlier) = self.ticket.publish(extent, Some(latest)) else { return false };
        let start_point = &self.start_point;
        let before = self.start_point.before + earlier;
        batch.shift_lines(before.lines);
        batch.file = start_point.name.clone();
        batch.form = start_point.form.clone();
        batch.first_index = before.records + 1;
        batch.is_first = false;
        batch.bytes_read = start_point.bytes_read + earlier.bytes + extent.bytes;
        !batch.is_empty()
    }

    /// Parses the chunk, numbering its lines from 1. Returns its size and the state after its last record, or `None`
    /// if the chunk fails. Any error makes it fail too: the reader then meets that error again, with the right line
    /// number.
    fn parse(&self, batch: &mut Batch) -> Option<(Extent, Latest)> {
        let start = self.line_start(self.range.start)?;
        let end = self.line_start(self.range.end)?;
        let mut reader = self.start_point.reader.for_a_chunk();
        let mut buffer = [0; PIECE_BYTES];
        let mut passed = 0;
        for offset in (start..end).step_by(PIECE_BYTES) {
            let piece = &mut buffer[..(end - offset).min(PIECE_BYTES as u64) as usize];
            self.fetch(piece, offset)?;
            if self.start_point.is_own {
                reader.read(piece, usize::MAX, batch, self.limit + 1).ok()?;
            } else {
                passed += reader.pass(piece, batch).ok()? + batch.records() as u64;
                batch.clear();
            }
            if batch.records() > self.limit || reader.has_met_a_grid() || batch.doubtful().is_some() {
                return None;
            }
        }
        let lines = reader.at_rest()?;
        let extent =
            Extent { bytes: end.checked_sub(start)?, lines, records: passed + batch.records() as u64 };
        let latest = reader.parser.latest();
        latest.is_certain().then(|| (extent, latest.clone()))
    }

    /// The offset just after the last line feed before `cut`. The chunks on both sides of a cut find the same offset.
    fn line_start(&self, cut: u64) -> Option<u64> {
        let first = self.start_point.before.bytes;
        let from = cut.saturating_sub(LOOK_BACK as u64).max(first);
        let mut buffer = [0; LOOK_BACK];
        let text = &mut buffer[..(cut - from) as usize];
        self.fetch(text, from)?;
        memchr::memrchr(b'\n', text).map(|end| from + end as u64 + 1).or((from == first).then_some(first))
    }

    /// Copies bytes of the file into `buffer`. That costs about as much as the page faults of reading the memory map,
    /// and leaves no pages that one thread must unmap at the end.
    fn fetch(&self, buffer: &mut [u8], offset: u64) -> Option<()> {
        (read_at(&self.file, buffer, offset).ok()? == buffer.len()).then_some(())
    }
}
