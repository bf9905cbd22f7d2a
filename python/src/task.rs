//! A task on its own thread, and the channels between it and its caller.
//!
//! The caller only waits for [`Event`]s, so it stays free to answer Ctrl-C, and no worker ever enters the interpreter.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use ninefold::jobs::{Flow, InputLog, Pipeline, SlowPuzzle};
use ninefold::{Error, ErrorKind, Message};

use crate::chunk::Chunk;
use crate::options::Workers;

/// What a job has to tell.
pub enum Event {
    /// It has room for the next chunk of rows.
    Hungry,
    /// The results of a batch.
    Frame(Vec<u8>),
    /// Something the user should know.
    Warning(Message),
    /// It is over, with this result in JSON.
    Done(String),
    /// The options or the input are at fault.
    Failed(Error),
    /// Ninefold is at fault.
    Panicked(String),
}

/// A running task. Dropped, it ends after the batches at work and leaves no file.
pub struct Running {
    events: Receiver<Event>,
    chunks: Sender<Chunk>,
    abandoned: Arc<AtomicBool>,
}

impl Running {
    /// The task returns its result in JSON.
    pub fn start(task: impl FnOnce(&Caller) -> Result<String, Error> + Send + 'static) -> io::Result<Self> {
        // The bound makes the workers wait for a slow caller.
        let (tell, events) = mpsc::sync_channel(2);
        let (chunks, supply) = mpsc::channel();
        let abandoned = Arc::new(AtomicBool::new(false));
        let caller = Caller { tell, supply: Mutex::new(supply), abandoned: abandoned.clone() };
        thread::Builder::new().name("ninefold".into()).stack_size(8 << 20).spawn(move || {
            let end = match panic::catch_unwind(AssertUnwindSafe(|| task(&caller))) {
                Ok(result) => result.map_or_else(Event::Failed, Event::Done),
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
            Err(RecvTimeoutError::Disconnected) => Some(Event::Failed(over())),
            event => event.ok(),
        }
    }

    /// Cancels its pipeline. Its events still come.
    pub fn cancel(&self) {
        self.abandoned.store(true, Relaxed);
    }

    /// Answers [`Event::Hungry`].
    pub fn feed(&self, chunk: Chunk) {
        // A job that has ended tells why in its last event.
        let _ = self.chunks.send(chunk);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// The task's end of the channels.
pub struct Caller {
    tell: SyncSender<Event>,
    supply: Mutex<Receiver<Chunk>>,
    abandoned: Arc<AtomicBool>,
}

impl Caller {
    /// Workers that stop once nobody waits for the task, and warn of a slow puzzle.
    pub fn pipeline(&self, Workers { threads, time_limit }: Workers) -> Result<Pipeline, Error> {
        let tell = self.tell.clone();
        let warn = move |slow: SlowPuzzle| {
            let fact = format!("{} takes long; ", place(slow.file, slow.line));
            let _ = tell
                .send(Event::Warning(Message::from(fact).option("time_limit").and(" gives up such puzzles")));
        };
        let pipeline = Pipeline::new(threads)?.cancelled_by(self.abandoned.clone()).on_slow_puzzle(warn);
        Ok(match time_limit {
            Some(seconds) => pipeline.time_limit(Duration::from_secs_f64(seconds)),
            None => pipeline,
        })
    }

    /// Fails once nobody waits for the task.
    pub fn is_there(&self) -> Result<(), Error> {
        if self.abandoned.load(Relaxed) { Err(over()) } else { Ok(()) }
    }

    pub fn tell(&self, event: Event) -> Flow {
        self.tell.send(event).map(ControlFlow::Continue).map_err(|_| over())
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = Message>) -> Result<(), Error> {
        warnings.into_iter().try_for_each(|warning| self.tell(Event::Warning(warning)).map(drop))
    }

    /// For a job whose result has no place for the rows that it could not use.
    pub fn warn_of_bad_rows(&self, log: &InputLog) -> Result<(), Error> {
        let count = log.malformed() + log.timed_out();
        let warning = log.first_malformed().next().map(|(file, line, cause)| {
            format!(
                "malformed or timed-out rows were left out: {count}. The first is {}: {cause}",
                place(file, line)
            )
        });
        self.warn(warning.map(Message::from))
    }

    pub fn ask_for_a_chunk(&self) {
        let _ = self.tell.send(Event::Hungry);
    }

    /// Asks for one more at once, so that the caller prepares it while this one is worked on.
    pub fn next_chunk(&self) -> Result<Chunk, Error> {
        self.ask_for_a_chunk();
        self.supply.lock().ok().and_then(|supply| supply.recv().ok()).ok_or_else(over)
    }
}

/// The name under which rows from Python go into records and reports.
pub const ROWS: &str = "<rows>";

/// Where a record is, for a message. Rows from Python count from 0, as Python does.
pub fn place(file: &str, line: u64) -> String {
    if file == ROWS { format!("the row at position {}", line - 1) } else { format!("line {line} of {file}") }
}

pub fn over() -> Error {
    Error::new(ErrorKind::Cancelled, "the job is over")
}
