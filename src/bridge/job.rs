//! A task on its own thread, and the line between it and its caller.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::{io, thread};

use super::tasks;
use crate::cli::common::Failure;
use crate::input::{Batch, Chunk, Fill, Identity, InputError, Reader, Rows};
use crate::jobs::{Feed, Flow, Identified};

/// What a job has to tell.
pub enum Event {
    /// It has room for the next chunk of rows.
    Hungry,
    /// The columns of a batch, as Arrow buffers that each follow their length.
    Frame(Vec<u8>),
    /// Something the user should know.
    Warning(String),
    /// It is over, with this result in JSON.
    Done(String),
    /// The options or the input are at fault.
    Failed(String),
    /// Ninefold is at fault.
    Panicked(String),
}

/// A running task. Dropped, it ends after the batches at work and leaves no file.
pub struct Job {
    events: Receiver<Event>,
    chunks: Sender<Chunk>,
    abandoned: Arc<AtomicBool>,
}

impl Job {
    /// Starts the task that `arguments` name.
    pub fn start(arguments: Vec<OsString>) -> io::Result<Self> {
        // The bound makes the workers wait for a slow caller.
        let (tell, events) = mpsc::sync_channel(2);
        let (chunks, supply) = mpsc::channel();
        let abandoned = Arc::new(AtomicBool::new(false));
        let caller = Caller { tell, supply: Mutex::new(supply), abandoned: abandoned.clone() };
        thread::Builder::new().name("ninefold".into()).stack_size(8 << 20).spawn(move || {
            let end = match panic::catch_unwind(AssertUnwindSafe(|| tasks::run(arguments, &caller))) {
                Ok(Ok(json)) => Event::Done(json),
                Ok(Err(failure)) => Event::Failed(failure.to_string()),
                Err(payload) => {
                    let text = payload.downcast_ref::<String>().map(String::as_str);
                    Event::Panicked(text.or(payload.downcast_ref().copied()).unwrap_or("no message").into())
                }
            };
            let _ = caller.tell.send(end);
        })?;
        Ok(Self { events, chunks, abandoned })
    }

    /// The next event, if it comes in time.
    pub fn wait(&self, patience: Duration) -> Option<Event> {
        match self.events.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => Some(Event::Failed("the job is over".into())),
            event => event.ok(),
        }
    }

    /// Answers [`Event::Hungry`].
    pub fn feed(&self, chunk: Chunk) {
        // A job that has ended tells why in its last event.
        let _ = self.chunks.send(chunk);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.abandoned.store(true, Relaxed);
    }
}

/// The task's end of the line.
pub(super) struct Caller {
    tell: SyncSender<Event>,
    supply: Mutex<Receiver<Chunk>>,
    abandoned: Arc<AtomicBool>,
}

impl Caller {
    /// Fails once nobody waits for the task.
    pub(super) fn is_there(&self) -> Flow<Failure> {
        if self.abandoned.load(Relaxed) { Err(gone("the job").into()) } else { Ok(ControlFlow::Continue(())) }
    }

    pub(super) fn tell(&self, event: Event) -> Flow<Failure> {
        let _ = self.tell.send(event);
        self.is_there()
    }

    /// The caller's next `count` rows.
    pub(super) fn rows(&self, name: &str, count: usize, batch_limit: usize, threads: usize) -> Supply<'_> {
        let _ = self.tell.send(Event::Hungry);
        Supply::Rows(self, Rows::new(name, count, batch_limit, threads).into())
    }

    /// Asks for one more at once, so that the caller prepares it while this one is worked on.
    fn next_chunk(&self) -> Option<Chunk> {
        self.tell.send(Event::Hungry).ok()?;
        self.supply.lock().ok()?.recv().ok()
    }
}

/// Batches for as long as the caller waits.
pub(super) enum Supply<'a> {
    Rows(&'a Caller, Box<Rows>),
    Files(&'a Caller, Box<Reader>),
}

impl Feed for Supply<'_> {
    type Batch = Batch;

    fn fill(&mut self, batch: &mut Batch) -> Result<Fill, InputError> {
        match self {
            Self::Rows(caller, rows) => {
                rows.read(batch, || caller.next_chunk()).ok_or_else(|| gone("the rows"))
            }
            Self::Files(caller, _) if caller.abandoned.load(Relaxed) => Err(gone("the files")),
            Self::Files(_, reader) => reader.read(batch),
        }
    }
}

impl Identified for Supply<'_> {
    fn identify(&mut self) -> Arc<OnceLock<Identity>> {
        match self {
            Self::Rows(_, rows) => rows.identity.clone(),
            Self::Files(_, reader) => reader.identify(),
        }
    }
}

fn gone(name: &str) -> InputError {
    InputError::Unreadable { name: name.into(), cause: io::ErrorKind::Interrupted.into() }
}
