//! Text that is read and decoded on a thread of its own, because a blocking read cannot notice a pause.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::decode::decoded;

const BLOCK_BYTES: usize = 128 << 10;
const BLOCKS_AHEAD: usize = 48;
/// A stream that is silent for this long has paused, and what has arrived is handed on.
const PAUSE: Duration = Duration::from_millis(20);
/// The longest wait for a stream that trickles without ever pausing.
const PATIENCE: Duration = Duration::from_millis(250);

struct Block {
    /// Empty at the end of the stream.
    text: Vec<u8>,
    /// The bytes read so far, before decoding.
    position: u64,
}

pub(super) struct Stream {
    arrivals: Receiver<io::Result<Block>>,
    blocks: VecDeque<Block>,
    /// Of the first block.
    consumed: usize,
    last_arrival: Option<Instant>,
    pub available: usize,
    /// That of the last block that was used up.
    pub position: u64,
    pub ended: bool,
}

impl Stream {
    pub(super) fn new(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(BLOCKS_AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = send_blocks(bytes, &sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        let blocks = VecDeque::new();
        Ok(Self {
            arrivals,
            blocks,
            consumed: 0,
            last_arrival: None,
            available: 0,
            position: 0,
            ended: false,
        })
    }

    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        let start = Instant::now();
        while !self.ended && self.available < wanted && start.elapsed() < PATIENCE {
            let wait = match self.last_arrival {
                Some(arrival) if self.available > 0 => PAUSE.saturating_sub(arrival.elapsed()),
                _ => PATIENCE,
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

    pub(super) fn peek(&self) -> &[u8] {
        self.blocks.front().map_or(&[], |block| &block.text[self.consumed..])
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

fn send_blocks(bytes: impl Read + 'static, sender: &SyncSender<io::Result<Block>>) -> io::Result<()> {
    let count = Rc::new(Cell::new(0));
    let mut text = decoded(Box::new(Counted { bytes, count: count.clone() }))?;
    let mut buffer = vec![0; BLOCK_BYTES];
    loop {
        let length = text.read(&mut buffer)?;
        let block = Block { text: buffer[..length].to_vec(), position: count.get() };
        if sender.send(Ok(block)).is_err() || length == 0 {
            return Ok(());
        }
    }
}

/// Counts the bytes beneath the decoders, and spares them interrupted reads.
struct Counted<R> {
    bytes: R,
    count: Rc<Cell<u64>>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.inspect(|&length| self.count.set(self.count.get() + length as u64)),
            }
        }
    }
}
