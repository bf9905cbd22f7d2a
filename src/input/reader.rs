//! Reads all inputs in turn, a batch at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::sync::{Arc, OnceLock};

use super::batch::{Batch, Fill};
use super::cut::ReadTask;
use super::identity::{Identity, IdentityHasher, plain_file};
use super::location::Input;
use super::open::{Context, OpenInput};
use super::open_list::{Batches, OpenList};
use super::options::ReadOptions;
use super::shard::Share;
use super::sizing::Sizing;
use crate::error::{self, Error, Message};

/// Reads all inputs once, in order. It may leave chunks of a file to the workers. A batch never spans two inputs.
pub(super) struct Reader {
    inputs: Vec<Input>,
    /// For each input, the share of it to read, and the size of that share in bytes if it is known.
    shares: Vec<(Share, Option<u64>)>,
    /// The position of the input that is open, or is to be opened next.
    number: usize,
    current: Option<OpenInput>,
    /// The bytes of the inputs before the open one, and the known bytes of those after it.
    around: [u64; 2],
    /// The error for a table without rows, which stands only if no other input has a puzzle.
    without_rows: Option<Error>,
    has_puzzle: bool,
    options: ReadOptions,
    sizing: Sizing,
    hasher: Option<IdentityHasher>,
}

impl Reader {
    /// A reader whose batches hold about `batch_limit` records and suit `threads` workers.
    /// A file that cannot be read fails here, before any work is done.
    pub(super) fn open(
        inputs: Vec<Input>,
        options: ReadOptions,
        batch_limit: usize,
        threads: usize,
    ) -> Result<OpenList<'static>, Error> {
        let sizes = of_each(&inputs, probe)?;
        let shares = match options.shard {
            Some(shard) => shard
                .shares(&of_each(&inputs, |input| Ok(plain_file(input, &options)?.map(|(_, size)| size)))?),
            None => vec![Share::All; inputs.len()],
        };
        let shares = Vec::from_iter(
            shares.into_iter().zip(sizes).map(|(share, size)| (share.clone(), share.work(size))),
        );
        Ok(Box::new(Self {
            around: [0, shares.iter().filter_map(|(_, size)| *size).sum()],
            inputs,
            shares,
            number: 0,
            current: None,
            without_rows: None,
            has_puzzle: false,
            options,
            sizing: Sizing::new(batch_limit, threads),
            hasher: None,
        }))
    }

    /// Fails with the likeliest cause if the finished input held no puzzle.
    fn close(&mut self, finished: OpenInput) -> Result<(), Error> {
        let input = &self.inputs[self.number];
        self.around[0] += self.shares[self.number].1.unwrap_or(finished.progress());
        self.number += 1;
        if let Some(hasher) = &mut self.hasher {
            hasher.divides_groups |= finished.divides_groups();
            let closed =
                hasher.close(finished.hash(), finished.format, (input.name(), finished.own_records()));
            closed.map_err(|cause| input.unreadable(cause))?;
        }
        let may_be_empty = finished.may_be_empty(input);
        let Some(reason) = finished.why_no_puzzle() else {
            self.has_puzzle = true;
            return Ok(());
        };
        let error =
            error::ErrorKind::Input.because(Message::from(format!("{input} holds no puzzle: ")).and(reason));
        match input {
            _ if !may_be_empty => return Err(error),
            Input::File(_) | Input::Bytes(..) => self.without_rows = Some(error),
            // An earlier stage of a shell pipeline may rightly have found nothing.
            Input::Stdin => {}
        }
        Ok(())
    }
}

impl Batches for Reader {
    fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        self.hasher.insert(IdentityHasher::new(&self.options)).result.clone()
    }

    fn bytes(&self) -> Option<u64> {
        self.shares.iter().map(|(_, size)| *size).sum()
    }

    fn batch_limit_mut(&mut self) -> &mut usize {
        &mut self.sizing.limit
    }

    fn read_task(&mut self) -> Option<ReadTask> {
        self.current.as_mut()?.read_task(&mut self.sizing, self.around)
    }

    fn read(&mut self, batch: &mut Batch) -> Result<Fill, Error> {
        batch.clear();
        if let Some(finished) = self.current.take_if(|open| open.is_finished()) {
            self.close(finished)?;
        }
        let Some(input) = self.inputs.get(self.number) else {
            if let Some(hasher) = self.hasher.take() {
                hasher.finish();
            }
            return self.without_rows.take().filter(|_| !self.has_puzzle).map_or(Ok(Fill::End), Err);
        };
        let (share, size) = &self.shares[self.number];
        let mut read = || {
            let open = match &mut self.current {
                Some(open) => open,
                None => {
                    if let Some(hasher) = &mut self.hasher
                        && let Some((file, _)) = plain_file(input, &self.options)?
                    {
                        hasher.hash_aside(file, share)?;
                    }
                    self.around[1] -= size.unwrap_or(0);
                    self.current.insert(OpenInput::new(input, share.clone(), &self.options)?)
                }
            };
            let context = Context {
                options: &self.options,
                inputs: &self.inputs,
                number: self.number,
                later: self.around[1],
            };
            open.read(batch, &mut self.sizing, &context)?;
            Ok(open.progress().min(size.unwrap_or(u64::MAX)))
        };
        let progress = read().map_err(|cause| input.unreadable(cause))?;
        batch.bytes_read = self.around[0] + progress;
        Ok(if batch.is_empty() { Fill::NotYet } else { Fill::Ready })
    }
}

fn of_each<T>(inputs: &[Input], look: impl Fn(&Input) -> io::Result<T>) -> Result<Vec<T>, Error> {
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
