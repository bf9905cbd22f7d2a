//! Text that is read and decoded on a thread of its own, because a blocking read cannot notice a pause.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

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

pub(super) struct Stream {
    arrivals: Receiver<io::Result<Block>>,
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
        thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = send_blocks(bytes, encoding, &sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        let blocks = VecDeque::new();
        Ok(Self {
            arrivals,
            blocks,
            consumed: 0,
            last_arrival: None,
            may_be_interactive,
            available: 0,
            position: 0,
            ended: false,
        })
    }

    /// Waits until `wanted` bytes are available, the stream pauses or ends, or [`LONGEST_WAIT`] has passed.
    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        let start = Instant::now();
        while !self.ended && self.available < wanted && start.elapsed() < LONGEST_WAIT {
            let wait = match self.last_arrival {
                Some(arrival) if self.available > 0 => self.pause().saturating_sub(arrival.elapsed()),
                _ => LONGEST_WAIT,
            };
            let block = match self.arrivals.recv_timeout(wait) {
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

/// The work of the reading thread: decodes `bytes` and sends them on, until they end or the receiver is dropped.
fn send_blocks(
    bytes: impl Read + 'static,
    encoding: Option<Encoding>,
    sender: &SyncSender<io::Result<Block>>,
) -> io::Result<()> {
    let meter = Rc::new(Cell::new(Meter::default()));
    let mut text = decoded(Box::new(Metered { bytes, meter: meter.clone() }), encoding)?;
    let mut buffer = vec![0; BLOCK_BYTES];
    let mut sent = 0;
    loop {
        let length = text.read(&mut buffer)?;
        let Meter { position, fell_short } = meter.get();
        sent += length as u64;
        let block =
            Block { text: buffer[..length].to_vec(), position, is_drained: fell_short && sent == position };
        if sender.send(Ok(block)).is_err() || length == 0 {
            return Ok(());
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Meter {
    position: u64,
    /// Whether the last read got less than it asked for.
    fell_short: bool,
}

/// Counts the raw bytes before any decoder sees them, and retries reads that were interrupted.
struct Metered<R> {
    bytes: R,
    meter: Rc<Cell<Meter>>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(length) => {
                    let position = self.meter.get().position + length as u64;
                    self.meter.set(Meter { position, fell_short: length < buffer.len() });
                    return Ok(length);
                }
            }
        }
    }
}
