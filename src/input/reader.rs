//! Reads all inputs in turn, a batch at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::cut::ReadTask;
use super::error::InputError;
use super::identity::{Identity, IdentityHasher, plain_file};
use super::location::Input;
use super::open::OpenInput;
use super::options::ReadOptions;
use super::shard::{Share, Stretch};
use super::sizing::Sizing;

/// Reads all inputs once, in order. It may leave chunks of a file to the workers. A batch never spans two inputs.
pub(crate) struct Reader {
    /// The inputs that are not open yet, the next one last. Each comes with the share of it to read, and the size of
    /// that share in bytes if it is known.
    waiting: Vec<(Input, Share, Option<u64>)>,
    /// The sum of the known sizes in `waiting`.
    waiting_bytes: u64,
    /// The number of inputs that have been read to their end.
    ended: u64,
    current: Option<OpenInput>,
    options: ReadOptions,
    sizing: Sizing,
    bytes_read: u64,
    hasher: Option<IdentityHasher>,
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
        let sizes = of_each(inputs, probe)?;
        let shares = match options.shard {
            Some(shard) => {
                shard.shares(&of_each(inputs, |input| Ok(plain_file(input)?.map(|(_, size)| size)))?)
            }
            None => inputs.iter().map(|_| Share::All).collect(),
        };
        let mut waiting = Vec::new();
        for ((input, share), size) in inputs.iter().zip(shares).zip(sizes) {
            let work = share.work(size);
            waiting.push((input.clone(), share, work));
        }
        waiting.reverse();
        let waiting_bytes = waiting.iter().filter_map(|(.., size)| *size).sum();
        let sizing = Sizing::new(batch_limit, threads);
        Ok(Self {
            waiting,
            waiting_bytes,
            ended: 0,
            current: None,
            options,
            sizing,
            bytes_read: 0,
            hasher: None,
        })
    }

    /// Asks for the identity of the inputs to be computed. Call it before the first batch. The returned cell is
    /// filled once all inputs have been read.
    pub(crate) fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        self.hasher.insert(IdentityHasher::new(&self.options)).result.clone()
    }

    /// The size of the inputs not yet opened, unless one of them is a stream.
    pub(crate) fn bytes_waiting(&self) -> Option<u64> {
        self.waiting.iter().map(|(.., size)| *size).sum()
    }

    /// The most records in a batch. The caller may lower it between batches.
    pub(crate) fn batch_limit_mut(&mut self) -> &mut usize {
        &mut self.sizing.limit
    }

    /// The next batch as a task for a worker, where a file can be cut.
    pub(crate) fn read_task(&mut self) -> Option<ReadTask> {
        self.current.as_mut()?.read_task(&mut self.sizing, self.waiting_bytes, &mut self.bytes_read)
    }

    /// Replaces the contents of `batch` with the next records.
    pub(crate) fn read(&mut self, batch: &mut Batch) -> Result<Fill, InputError> {
        batch.clear();
        if let Some(finished) = self.current.take_if(|open| open.finished) {
            if let Some(hasher) = &mut self.hasher {
                let closed = hasher.close(finished.input.name(), finished.own_records);
                closed.map_err(|cause| finished.input.unreadable(cause))?;
            }
            finished.require_a_puzzle()?;
            self.ended += 1;
        }
        let open = match &mut self.current {
            Some(open) => open,
            None => {
                let Some((input, share, size)) = self.waiting.pop() else {
                    if let Some(hasher) = self.hasher.take() {
                        hasher.finish();
                    }
                    return Ok(Fill::End);
                };
                let open = OpenInput::new(input, share, &self.options, &self.sizing)?;
                if let Some(hasher) = &mut self.hasher {
                    let opened = hasher.open(&open.input, &open.share, open.may_be_cut());
                    opened.map_err(|cause| open.input.unreadable(cause))?;
                }
                self.waiting_bytes -= size.unwrap_or(0);
                self.current.insert(open)
            }
        };
        #[cfg(feature = "arrow")]
        if open.columns.is_some() {
            self.bytes_read +=
                open.read_columns(batch, &mut self.sizing).map_err(|it| open.input.refused(it))?;
            batch.bytes_read = self.bytes_read;
            return Ok(if batch.is_empty() { Fill::NotYet } else { Fill::Ready });
        }
        open.source.gather(self.sizing.look_ahead()).map_err(|cause| open.input.unreadable(cause))?;
        if let Some(columnar) = open.source.columnar.take() {
            if let Some(hasher) = &mut self.hasher {
                hasher.see_whole(&columnar.file).map_err(|cause| open.input.unreadable(cause))?;
            }
            open.switch_to_columns(columnar, &self.options, self.ended)
                .map_err(|it| open.input.refused(it))?;
            return Ok(Fill::NotYet);
        }
        let start = open.source.position();
        let stretch = open.stretch();
        let is_range = matches!(open.share, Share::Range { .. });
        let outcome = match stretch {
            Stretch::Own(room) => {
                let [room, later] =
                    [room, self.waiting_bytes].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
                let ahead = open.source.available().min(if is_range { room } else { usize::MAX });
                let remaining = ahead.saturating_add(later);
                let bytes =
                    open.read(batch, room, self.sizing.limit, self.sizing.quota(remaining), &mut self.hasher);
                bytes.map(|bytes| self.sizing.note(batch.records(), bytes, remaining))
            }
            Stretch::Foreign(room) => open.pass(batch, room, &mut self.hasher),
            Stretch::Beyond => open.look_for_a_puzzle(batch),
        };
        outcome.map_err(|refusal| open.input.refused(refusal))?;
        if !is_range || matches!(stretch, Stretch::Own(_)) {
            self.bytes_read += open.source.position() - start;
        }
        batch.bytes_read = self.bytes_read;
        Ok(if batch.is_empty() { Fill::NotYet } else { Fill::Ready })
    }
}

fn of_each<T>(inputs: &[Input], look: impl Fn(&Input) -> io::Result<T>) -> Result<Vec<T>, InputError> {
    inputs.iter().map(|input| look(input).map_err(|cause| input.unreadable(cause))).collect()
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
