//! One input while it is being read: its bytes, its parser, and the share of it whose records are wanted.

use std::sync::Arc;

use super::batch::Batch;
#[cfg(feature = "arrow")]
use super::columnar::ColumnarReader;
use super::cut::{Cutter, Extent, ReadTask, StartPoint, Step};
use super::error::{InputError, Refusal};
use super::forms::Form;
use super::identity::IdentityHasher;
use super::location::Input;
use super::options::ReadOptions;
use super::shard::{Share, Stretch};
use super::sizing::Sizing;
use super::source::{ColumnarFile, InputBytes};
use crate::error::Message;

/// The text of other shards is skipped in steps of this size, so that it stays in the cache between counting its
/// records and hashing it.
const PASS_BYTES: u64 = if cfg!(test) { 1000 } else { 128 << 10 };
/// The most records that are read in order before a file is cut into chunks. They show its form and the length of its
/// lines.
const LEAD_IN: usize = 64;

pub(super) struct OpenInput {
    pub input: Input,
    name: Arc<str>,
    pub source: InputBytes,
    pub share: Share,
    /// The bytes of text that have been consumed.
    offset: u64,
    form: Form,
    /// The reader that replaces `source` and `form` once the input has proved to be Parquet, Arrow or NumPy.
    #[cfg(feature = "arrow")]
    pub columns: Option<ColumnarReader>,
    /// Present if workers may parse chunks of this input themselves.
    cutter: Option<Cutter>,
    /// Whether the input has given any record or skipped line, to any shard.
    has_content: bool,
    /// Whether it has given a batch to this shard.
    has_batch: bool,
    /// Describes the first skipped line, for the error if the input holds no puzzle.
    first_text: Option<Message>,
    /// The records so far, in all shards.
    records: u64,
    /// The records so far that belong to this shard.
    pub own_records: u64,
    has_puzzle: bool,
    /// Describes the first malformed record, for the error if the input holds no puzzle.
    first_malformed: Option<Message>,
    pub finished: bool,
}

impl OpenInput {
    pub(super) fn new(
        input: Input,
        share: Share,
        options: &ReadOptions,
        sizing: &Sizing,
    ) -> Result<Self, InputError> {
        let source = InputBytes::open(&input, options.mmap).map_err(|cause| input.unreadable(cause))?;
        let file = source.mapped_file().filter(|_| sizing.favours_cutting(source.available()));
        Ok(Self {
            cutter: file.cloned().map(Cutter::new),
            source,
            name: input.name().into(),
            input,
            form: Form::new(options),
            #[cfg(feature = "arrow")]
            columns: None,
            share,
            offset: 0,
            own_records: 0,
            has_content: false,
            has_batch: false,
            first_text: None,
            records: 0,
            has_puzzle: false,
            first_malformed: None,
            finished: false,
        })
    }

    pub(super) fn stretch(&mut self) -> Stretch {
        self.share.at(self.offset)
    }

    pub(super) fn may_be_cut(&self) -> bool {
        self.cutter.is_some()
    }

    /// A task that reads the next chunk, or `None` if the text must now be read in order. When a series of chunks
    /// ends, this moves the input and `bytes_read` past what the chunks covered. `later` is the number of bytes in
    /// the inputs after this one.
    pub(super) fn read_task(
        &mut self,
        sizing: &mut Sizing,
        later: u64,
        bytes_read: &mut u64,
    ) -> Option<ReadTask> {
        if let Some((start_point, bytes)) = self.next_start(*bytes_read) {
            self.cutter.as_mut()?.begin(start_point, bytes);
        }
        let (extent, latest, is_own) = match self.cutter.as_mut()?.step(sizing, later)? {
            Step::ReadTask(read_task) => return Some(read_task),
            Step::Done { extent, latest, is_own } => (extent, latest, is_own),
        };
        self.source.skip(extent.bytes as usize);
        self.form.skip(extent.lines, latest);
        self.offset += extent.bytes;
        self.records += extent.records;
        if is_own {
            self.own_records += extent.records;
            *bytes_read += extent.bytes;
        }
        None
    }

    /// The start of a new series of chunks and the number of bytes that it may cover, if one can begin at the current
    /// offset.
    fn next_start(&mut self, bytes_read: u64) -> Option<(StartPoint, u64)> {
        // Chunks report only how many records they held. So they cannot begin until the first puzzle and the first
        // batch, which need more bookkeeping, have been read.
        if !self.cutter.as_ref()?.may_begin(self.offset) || !self.has_puzzle || self.finished {
            return None;
        }
        let (room, is_own) = match self.stretch() {
            Stretch::Own(room) if self.has_batch => (room, true),
            Stretch::Foreign(room) => (room, false),
            Stretch::Own(_) | Stretch::Beyond => return None,
        };
        let (parser, lines) = self.form.at_rest()?;
        let before = Extent { bytes: self.offset, lines, records: self.records };
        let start_point =
            StartPoint { parser: parser.copy(), before, is_own, name: self.name.clone(), bytes_read };
        Some((start_point, room.min(self.source.available() as u64)))
    }

    /// Parses the available bytes into `batch`, and returns how many it took. It never takes more than `room` bytes,
    /// and stops after `limit` records or about `quota` bytes.
    pub(super) fn read(
        &mut self,
        batch: &mut Batch,
        room: usize,
        limit: usize,
        quota: usize,
        hasher: &mut Option<IdentityHasher>,
    ) -> Result<usize, Refusal> {
        let limit = if self.may_be_cut() && !self.has_batch { limit.min(LEAD_IN) } else { limit };
        let mut taken = 0;
        while batch.records() < limit && taken < quota.min(room) && self.source.available() > 0 {
            let bytes = self.source.peek();
            let used =
                self.form.read(&bytes[..bytes.len().min(room - taken)], quota - taken, batch, limit)?;
            self.consume(used, hasher);
            taken += used;
        }
        if taken < room {
            self.finish_if_exhausted(batch)?;
        }
        batch.header = self.form.header();
        batch.is_first = !self.has_batch;
        self.has_batch |= !batch.is_empty();
        batch.file = self.name.clone();
        batch.first_index = self.records + 1;
        self.own_records += batch.records() as u64;
        self.note(batch);
        Ok(taken)
    }

    /// Reads the input as a Parquet, Arrow or NumPy file from here on. `number` is the input's position in its list,
    /// from 0.
    #[cfg(feature = "arrow")]
    pub(super) fn switch_to_columns(
        &mut self,
        file: ColumnarFile,
        options: &ReadOptions,
        number: u64,
    ) -> Result<(), Refusal> {
        self.columns = ColumnarReader::open(file, options, number)?;
        self.finished = self.columns.is_none();
        self.first_text = self.finished.then(|| "it has no rows".into());
        // The puzzles may all be in other shards.
        self.has_puzzle = !self.finished && options.shard.is_some();
        Ok(())
    }

    #[cfg(not(feature = "arrow"))]
    pub(super) fn switch_to_columns(
        &mut self,
        file: ColumnarFile,
        _: &ReadOptions,
        _: u64,
    ) -> Result<(), Refusal> {
        Err(file.to_string().into())
    }

    /// Reads the next rows of a Parquet, Arrow or NumPy file. Returns how many bytes of the file that took.
    #[cfg(feature = "arrow")]
    pub(super) fn read_columns(&mut self, batch: &mut Batch, sizing: &mut Sizing) -> Result<u64, Refusal> {
        let Some(columns) = &mut self.columns else { return Ok(0) };
        let start = columns.position;
        columns.read(batch, sizing)?;
        let bytes = columns.position - start;
        batch.file = self.name.clone();
        batch.is_first = !self.has_batch;
        self.finished = batch.is_empty();
        self.has_batch = true;
        self.own_records += batch.records() as u64;
        self.note(batch);
        Ok(bytes)
    }

    /// Counts the records in some of the next `room` bytes, which belong to other shards. Leaves `scratch` empty.
    pub(super) fn pass(
        &mut self,
        scratch: &mut Batch,
        room: u64,
        hasher: &mut Option<IdentityHasher>,
    ) -> Result<(), Refusal> {
        let bytes = self.source.peek();
        let mut length = bytes.len().min(room.min(PASS_BYTES) as usize);
        if self.may_be_cut() {
            // Cutting can begin only after a line.
            length = memchr::memrchr(b'\n', &bytes[..length]).map_or(length, |end| end + 1);
        }
        let counted = self.form.pass(&bytes[..length], scratch)?;
        self.consume(length, hasher);
        if (length as u64) < room {
            self.finish_if_exhausted(scratch)?;
        }
        self.records += counted;
        self.has_puzzle |= counted > 0;
        self.note(scratch);
        scratch.clear();
        Ok(())
    }

    /// Reads on after the end of the shard's range, but only until it is clear that the input holds a puzzle.
    pub(super) fn look_for_a_puzzle(&mut self, scratch: &mut Batch) -> Result<(), Refusal> {
        self.finished = self.has_puzzle;
        if self.finished { Ok(()) } else { self.pass(scratch, u64::MAX, &mut None) }
    }

    fn consume(&mut self, count: usize, hasher: &mut Option<IdentityHasher>) {
        self.offset += count as u64;
        if let Some(hasher) = hasher {
            hasher.see(&self.source.peek()[..count], self.offset, &self.share);
        }
        self.source.consume(count);
    }

    /// Finishes the parser if the input has ended. Do not call this at the very end of a stretch: a stream may not
    /// know yet that it ends there, and to give the same records every time, the next stretch always does the
    /// finishing.
    fn finish_if_exhausted(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.finished = self.source.is_exhausted();
        match self.share {
            _ if !self.finished => Ok(()),
            Share::Range { size, .. } if size != self.offset => {
                Err("its size changed while it was read".into())
            }
            _ => self.form.finish(batch),
        }
    }

    /// Updates the counts with a batch, and remembers what could explain an input without puzzles.
    fn note(&mut self, batch: &Batch) {
        self.has_content |= !batch.is_empty();
        self.records += batch.records() as u64;
        self.has_puzzle |= !batch.puzzles().is_empty();
        if self.first_malformed.is_none() {
            self.first_malformed = batch
                .malformed()
                .first()
                .map(|bad| Message::from(format!("line {}: ", bad.line)).and(bad.cause.message()));
        }
        if self.first_text.is_none() {
            let describe = |(line, text): &(u64, String)| {
                format!("line {line} and any after it are other text: {text:?}").into()
            };
            self.first_text = batch.skipped_examples.first().map(describe);
        }
    }

    /// Fails with the likeliest cause if the finished input held no puzzle.
    pub(super) fn require_a_puzzle(self) -> Result<(), InputError> {
        // An earlier stage of a shell pipeline may rightly have found nothing.
        if self.has_puzzle || (self.input == Input::Stdin && !self.has_content) {
            return Ok(());
        }
        let reason = self.first_malformed.or(self.form.why_no_puzzle()).or(self.first_text);
        let reason = reason.unwrap_or_else(|| "it is empty, or has only comments and rules".into());
        Err(InputError::NoPuzzle { name: self.input.name(), reason })
    }
}
