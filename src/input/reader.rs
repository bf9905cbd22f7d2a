//! Reads all inputs in turn, a batch at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::batch::Batch;
use super::forms::Form;
use super::sizing::Sizing;
use super::source::Source;
use super::{Input, InputError, ReadOptions, Refusal};

/// What came of an attempt to fill a batch.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Ready,
    /// Nothing has arrived for a while. The caller may give up or ask again.
    NotYet,
    End,
}

/// The one sequential pass over all inputs. A batch never spans two of them.
pub(crate) struct Reader {
    /// Inputs not yet opened with their sizes, the next one last.
    waiting: Vec<(Input, Option<u64>)>,
    waiting_bytes: u64,
    current: Option<OpenInput>,
    options: ReadOptions,
    sizing: Sizing,
    bytes_read: u64,
}

impl Reader {
    /// A reader whose batches hold about `batch_limit` records and suit `threads` workers.
    /// A file that cannot be read fails here, before any work is done.
    pub(crate) fn new(
        inputs: &[Input],
        options: ReadOptions,
        batch_limit: usize,
        threads: usize,
    ) -> Result<Self, InputError> {
        let sized =
            |input: &Input| Ok((input.clone(), probe(input).map_err(|cause| input.unreadable(cause))?));
        let mut waiting = inputs.iter().map(sized).collect::<Result<Vec<_>, InputError>>()?;
        waiting.reverse();
        let waiting_bytes = waiting.iter().filter_map(|(_, size)| *size).sum();
        let sizing = Sizing::new(batch_limit, threads);
        Ok(Self { waiting, waiting_bytes, current: None, options, sizing, bytes_read: 0 })
    }

    /// The size of the inputs not yet opened, unless one of them is a stream.
    pub(crate) fn bytes_waiting(&self) -> Option<u64> {
        self.waiting.iter().map(|(_, size)| *size).sum()
    }

    /// The most records in a batch, which may be lowered between batches.
    pub(crate) fn batch_limit_mut(&mut self) -> &mut usize {
        &mut self.sizing.limit
    }

    /// Replaces the contents of `batch` with the next records.
    pub(crate) fn read(&mut self, batch: &mut Batch) -> Result<Fill, InputError> {
        batch.clear();
        if let Some(finished) = self.current.take_if(|open| open.finished) {
            finished.require_a_puzzle()?;
        }
        let open = match &mut self.current {
            Some(open) => open,
            None => {
                let Some((input, size)) = self.waiting.pop() else { return Ok(Fill::End) };
                self.waiting_bytes -= size.unwrap_or(0);
                self.current.insert(OpenInput::new(input, &self.options)?)
            }
        };
        open.source.gather(self.sizing.look_ahead()).map_err(|cause| open.input.unreadable(cause))?;
        let later = usize::try_from(self.waiting_bytes).unwrap_or(usize::MAX);
        let supply = open.source.available().saturating_add(later);
        let start = open.source.position();
        let bytes = open.read(batch, self.sizing.limit, self.sizing.quota(supply));
        let bytes = bytes.map_err(|refusal| open.input.unreadable(io::Error::other(refusal)))?;
        self.sizing.note(batch.records(), bytes, supply);
        self.bytes_read += open.source.position() - start;
        batch.bytes_read = self.bytes_read;
        Ok(if batch.is_empty() { Fill::NotYet } else { Fill::Ready })
    }
}

/// Checks that an input can be read, and gives its size if it is an ordinary file.
fn probe(input: &Input) -> io::Result<Option<u64>> {
    let Input::File(path) = input else { return Ok(None) };
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a directory; name the files in it"));
    }
    // Opening a named pipe would wait for its writer, and closing it would end that writer.
    metadata.is_file().then(|| File::open(path).map(|_| metadata.len())).transpose()
}

struct OpenInput {
    input: Input,
    name: Arc<str>,
    source: Source,
    form: Form,
    has_batch: bool,
    first_text: Option<String>,
    records: u64,
    has_puzzle: bool,
    first_fault: Option<String>,
    finished: bool,
}

impl OpenInput {
    fn new(input: Input, options: &ReadOptions) -> Result<Self, InputError> {
        Ok(Self {
            source: Source::open(&input, options.mmap).map_err(|cause| input.unreadable(cause))?,
            name: input.name().into(),
            input,
            form: Form::new(options),
            has_batch: false,
            first_text: None,
            records: 0,
            has_puzzle: false,
            first_fault: None,
            finished: false,
        })
    }

    /// Parses available bytes up to `limit` records or about `quota` bytes, and returns the bytes taken.
    fn read(&mut self, batch: &mut Batch, limit: usize, quota: usize) -> Result<usize, Refusal> {
        let mut taken = 0;
        while batch.records() < limit && taken < quota && self.source.available() > 0 {
            let used = self.form.read(self.source.peek(), quota - taken, batch, limit)?;
            self.source.consume(used);
            taken += used;
        }
        self.finished = self.source.is_exhausted();
        if self.finished {
            self.form.finish(batch)?;
        }
        batch.header = self.form.header();
        batch.is_first = !self.has_batch;
        self.has_batch |= !batch.is_empty();
        batch.file = self.name.clone();
        batch.first_index = self.records + 1;
        self.records += batch.records() as u64;
        self.has_puzzle |= !batch.puzzles().is_empty();
        if self.first_fault.is_none() {
            self.first_fault =
                batch.malformed().first().map(|bad| format!("line {}: {}", bad.line, bad.cause));
        }
        if self.first_text.is_none() {
            let describe = |(line, text): &(u64, String)| {
                format!("line {line} and any after it are other text: {text:?}")
            };
            self.first_text = batch.skipped_examples.first().map(describe);
        }
        Ok(taken)
    }

    fn require_a_puzzle(self) -> Result<(), InputError> {
        // An earlier stage of a shell pipeline may rightly have found nothing.
        if self.has_puzzle || (self.input == Input::Stdin && !self.has_batch) {
            return Ok(());
        }
        let reason =
            self.first_fault.or(self.first_text).unwrap_or_else(|| "it is empty or has only comments".into());
        Err(InputError::NoPuzzle { name: self.input.name(), reason })
    }
}
