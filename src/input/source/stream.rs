//! Text that is decoded as it is read. Unless it is in memory, that takes a thread of its own, because a blocking read
//! cannot notice a pause.

use std::collections::VecDeque;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use web_time::Instant;

use super::decode::decoded;
use crate::input::format::Encoding;

const BLOCK_BYTES: usize = 128 << 10;
const BLOCKS_AHEAD: usize = 48;
/// A stream that is silent for this long has paused, and what has arrived is handed on.
const PAUSE: Duration = Duration::from_millis(20);
/// When an interactive writer has nothing more ready, the pause is shorter: one microsecond for each so many bytes
/// that have arrived. So a short request is answered at once, while a large text is not split at the gaps between its
/// writes.
const BYTES_PER_MICROSECOND: usize = 16;
/// Up to this many bytes from an interactive writer are handed on with no pause at all.
const SHORT_REQUEST_BYTES: usize = 2 << 10;
/// The longest wait for a stream that trickles without ever pausing.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

struct Block {
    /// The decoded text. An empty block marks the end of the stream.
    text: Vec<u8>,
    /// The bytes read so far, before decoding.
    position: u64,
    /// Whether the input had no more ready, and no decoder can be holding any back.
    is_drained: bool,
}

/// Gives the next block, and waits at most so long for it.
type Arrivals = Box<dyn FnMut(Duration) -> Result<io::Result<Block>, RecvTimeoutError> + Send>;

pub(super) struct Stream {
    arrivals: Arrivals,
    blocks: VecDeque<Block>,
    /// The bytes of the first block that have been consumed.
    consumed: usize,
    last_arrival: Option<Instant>,
    /// Whether the writer may be waiting for answers before it writes more. That can be so for a pipe, but not for an
    /// ordinary file.
    may_be_interactive: bool,
    pub available: usize,
    /// The `position` of the last block that was fully consumed.
    pub position: u64,
    pub ended: bool,
}

impl Stream {
    pub(super) fn new(
        bytes: impl Read + Send + 'static,
        may_be_interactive: bool,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(BLOCKS_AHEAD);
        let send_all = move || blocks(bytes, encoding).try_for_each(|block| sender.send(block));
        thread::Builder::new().name("input".into()).spawn(send_all)?;
        Ok(Self::of(Box::new(move |wait| arrivals.recv_timeout(wait)), may_be_interactive))
    }

    pub(super) fn in_memory(bytes: Arc<[u8]>, encoding: Option<Encoding>) -> Self {
        let mut blocks = blocks(Cursor::new(bytes), encoding);
        Self::of(Box::new(move |_| blocks.next().ok_or(RecvTimeoutError::Disconnected)), false)
    }

    fn of(arrivals: Arrivals, may_be_interactive: bool) -> Self {
        Self {
            arrivals,
            blocks: VecDeque::new(),
            consumed: 0,
            last_arrival: None,
            may_be_interactive,
            available: 0,
            position: 0,
            ended: false,
        }
    }

    /// Waits until `wanted` bytes are available, the stream pauses or ends, or [`LONGEST_WAIT`] has passed.
    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        let start = Instant::now();
        while !self.ended && self.available < wanted && start.elapsed() < LONGEST_WAIT {
            let wait = match self.last_arrival {
                Some(arrival) if self.available > 0 => self.pause().saturating_sub(arrival.elapsed()),
                _ => LONGEST_WAIT,
            };
            let block = match (self.arrivals)(wait) {
                Ok(block) => block?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("reading broke off")),
            };
            self.ended = block.text.is_empty();
            self.available += block.text.len();
            self.blocks.push_back(block);
            self.last_arrival = Some(Instant::now());
        }
        Ok(())
    }

    /// The silence after which the available bytes are handed on.
    fn pause(&self) -> Duration {
        match self.available {
            _ if !(self.may_be_interactive && self.blocks.back().is_some_and(|block| block.is_drained)) => {
                PAUSE
            }
            ..=SHORT_REQUEST_BYTES => Duration::ZERO,
            bytes => PAUSE.min(Duration::from_micros((bytes / BYTES_PER_MICROSECOND) as u64)),
        }
    }

    pub(super) fn peek(&self) -> &[u8] {
        self.blocks.front().map_or(&[], |block| &block.text[self.consumed..])
    }

    pub(super) fn head(&self, most: usize) -> Vec<u8> {
        let mut head = Vec::new();
        for block in &self.blocks {
            head.extend_from_slice(&block.text[..block.text.len().min(most - head.len())]);
        }
        head
    }

    pub(super) fn consume(&mut self, count: usize) {
        self.consumed += count;
        self.available -= count;
        if let Some(block) = self.blocks.front().filter(|block| block.text.len() == self.consumed) {
            self.position = block.position;
            self.blocks.pop_front();
            self.consumed = 0;
        }
    }
}

/// Decodes `bytes`. The last item is an empty block or an error.
fn blocks(
    bytes: impl Read + Send + 'static,
    encoding: Option<Encoding>,
) -> impl Iterator<Item = io::Result<Block>> + Send {
    let meter = Arc::new(Meter::default());
    let mut rest = Some(decoded(Box::new(Metered { bytes, meter: meter.clone() }), encoding));
    let mut buffer = vec![0; BLOCK_BYTES];
    let mut sent = 0;
    iter::from_fn(move || {
        Some(rest.take()?.and_then(|mut text| {
            let length = text.read(&mut buffer)?;
            rest = (length > 0).then_some(Ok(text));
            sent += length as u64;
            let position = meter.position.load(Relaxed);
            let is_drained = meter.fell_short.load(Relaxed) && sent == position;
            Ok(Block { text: buffer[..length].to_vec(), position, is_drained })
        }))
    })
}

#[derive(Default)]
struct Meter {
    position: AtomicU64,
    /// Whether the last read got less than it asked for.
    fell_short: AtomicBool,
}

/// Counts the raw bytes before any decoder sees them, and retries reads that were interrupted.
struct Metered<R> {
    bytes: R,
    meter: Arc<Meter>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(length) => {
                    self.meter.position.fetch_add(length as u64, Relaxed);
                    self.meter.fell_short.store(length < buffer.len(), Relaxed);
                    return Ok(length);
                }
            }
        }
    }
}
