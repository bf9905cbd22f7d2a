//! An input that goes line by line, while it is being read: its parser, and how far shards and chunks have got.

use std::sync::Arc;

use super::batch::Batch;
use super::cut::{Cutter, Extent, ReadTask, StartPoint, Step};
use super::error::Refusal;
use super::form::Form;
use super::line_reader::{LineReader, Parser};
use super::shard::{Share, Stretch};
use super::sizing::Sizing;
use super::source::InputBytes;

/// The text of other shards is skipped in steps of this size, so that it stays in the cache between counting its
/// records and hashing it.
const PASS_BYTES: u64 = if cfg!(test) { 1000 } else { 128 << 10 };
/// The most records that are read in order before a file is cut into chunks. They show the length of its lines.
const LEAD_IN: usize = 64;

pub(super) struct LinesInput {
    pub reader: LineReader,
    name: Arc<str>,
    pub form: Arc<Form>,
    share: Share,
    /// Present if workers may parse chunks of this input themselves.
    cutter: Option<Cutter>,
    /// The records so far in all shards, and those of them that are this shard's.
    pub records: u64,
    pub own_records: u64,
    /// The bytes that count towards progress.
    pub progress: u64,
    pub is_finished: bool,
}

impl LinesInput {
    pub(super) fn new(
        (parser, form): (Parser, Form),
        name: &Arc<str>,
        share: Share,
        source: &InputBytes,
        sizing: &Sizing,
    ) -> Self {
        let file = source.mapped_file().filter(|_| sizing.favours_cutting(source.available()));
        Self {
            reader: LineReader::new(parser),
            name: name.clone(),
            form: form.into(),
            share,
            cutter: file.cloned().map(Cutter::new),
            records: 0,
            own_records: 0,
            progress: 0,
            is_finished: false,
        }
    }

    /// A task that reads the next chunk, or `None` if the text must now be read in order. When a series of chunks
    /// ends, this moves past what they covered. `earlier` and `later` are the bytes in the inputs around this one.
    pub(super) fn read_task(
        &mut self,
        source: &mut InputBytes,
        sizing: &mut Sizing,
        [earlier, later]: [u64; 2],
    ) -> Option<ReadTask> {
        let cutter = self.cutter.as_mut()?;
        let stretch = match self.share.at(source.offset) {
            // Chunks leave the first batch of an input to the reader.
            Stretch::Own(room) => (self.own_records > 0).then_some((room, true)),
            Stretch::Foreign(room) => Some((room, false)),
            Stretch::Beyond => None,
        };
        if let Some((room, is_own)) = stretch.filter(|_| cutter.may_begin(source.offset) && !self.is_finished)
            && let Some(lines) = self.reader.at_rest()
        {
            let start_point = StartPoint {
                reader: self.reader.for_a_chunk(),
                before: Extent { bytes: source.offset, lines, records: self.records },
                is_own,
                name: self.name.clone(),
                form: self.form.clone(),
                bytes_read: earlier + self.progress,
            };
            cutter.begin(start_point, room.min(source.available() as u64));
        }
        let (extent, latest, is_own) = match cutter.step(sizing, later)? {
            Step::ReadTask(read_task) => return Some(read_task),
            Step::Done { extent, latest, is_own } => (extent, latest, is_own),
        };
        source.consume(extent.bytes as usize);
        self.reader.splitter.skip(extent.lines);
        if let Some(latest) = latest {
            *self.reader.parser.latest() = latest;
        }
        self.records += extent.records;
        if is_own {
            self.own_records += extent.records;
            self.progress += extent.bytes;
        }
        None
    }

    /// Parses some of the available bytes into `batch`, and returns whether its records are this shard's. Beyond the
    /// shard's range, it reads on only until it is clear that the input `has_puzzle`.
    pub(super) fn read(
        &mut self,
        source: &mut InputBytes,
        batch: &mut Batch,
        sizing: &mut Sizing,
        later: u64,
        has_puzzle: &mut bool,
    ) -> Result<bool, Refusal> {
        let start = source.position();
        let is_range = matches!(self.share, Share::Range { .. });
        let (room, is_own) = match self.share.at(source.offset) {
            Stretch::Own(room) => (room, true),
            Stretch::Foreign(room) => (room, false),
            Stretch::Beyond if *has_puzzle => {
                self.is_finished = true;
                return Ok(false);
            }
            Stretch::Beyond => (u64::MAX, false),
        };
        let [room, later] = [room, later].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
        batch.first_index = self.records + 1;
        let mut taken = 0;
        if is_own {
            let remaining =
                source.available().min(if is_range { room } else { usize::MAX }).saturating_add(later);
            let quota = sizing.quota(remaining);
            let is_lead_in = self.cutter.is_some() && self.own_records == 0;
            let limit = if is_lead_in { sizing.limit.min(LEAD_IN) } else { sizing.limit };
            while batch.records() < limit && taken < quota.min(room) && source.available() > 0 {
                let bytes = source.peek();
                let used =
                    self.reader.read(&bytes[..bytes.len().min(room - taken)], quota - taken, batch, limit)?;
                source.consume(used);
                taken += used;
            }
            sizing.note(batch.records(), taken, remaining);
        } else {
            let bytes = source.peek();
            taken = bytes.len().min(room.min(PASS_BYTES as usize));
            if self.cutter.is_some() {
                // Cutting can begin only after a line.
                taken = memchr::memrchr(b'\n', &bytes[..taken]).map_or(taken, |end| end + 1);
            }
            let counted = self.reader.pass(&bytes[..taken], batch)?;
            source.consume(taken);
            self.records += counted;
            *has_puzzle |= counted > 0;
        }
        // At the very end of a stretch, a stream may not know yet that it ends there. To give the same records every
        // time, the next stretch always does the finishing.
        if taken < room && source.is_exhausted() {
            if matches!(self.share, Share::Range { size, .. } if size != source.offset) {
                return Err("its size changed while it was read".into());
            }
            self.reader.finish(batch)?;
            self.is_finished = true;
        }
        self.records += batch.records() as u64;
        self.own_records += if is_own { batch.records() as u64 } else { 0 };
        self.progress += if is_own || !is_range { source.position() - start } else { 0 };
        batch.form = self.form.clone();
        Ok(is_own)
    }
}
