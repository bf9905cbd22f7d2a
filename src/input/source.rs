//! The bytes of one input: a memory map where that works, a stream otherwise.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use memmap2::Mmap;

use super::Input;

const BLOCK_BYTES: usize = 128 << 10;
const BLOCKS_AHEAD: usize = 48;
/// A stream that is silent for this long has paused, and what has arrived is handed on.
const PAUSE: Duration = Duration::from_millis(20);
/// The longest wait for a stream that trickles without ever pausing.
const PATIENCE: Duration = Duration::from_millis(250);

/// Bytes in order. Only [`Source::gather`] waits.
pub(super) enum Source {
    Mapped { map: Mmap, consumed: usize },
    Stream(Stream),
}

impl Source {
    pub(super) fn open(input: &Input) -> io::Result<Self> {
        let Input::File(path) = input else { return Self::stream(io::stdin()) };
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        // Pipes cannot be mapped, and virtual files claim to be empty.
        if metadata.is_file() && metadata.len() > 0 {
            // SAFETY: the map is only read, as plain bytes. No mapping can rule out that another process
            // changes the file meanwhile; docs/formats.md tells users to pipe such a file in.
            #[allow(unsafe_code)]
            if let Ok(map) = unsafe { Mmap::map(&file) } {
                return Ok(Self::Mapped { map, consumed: 0 });
            }
        }
        Self::stream(file)
    }

    /// Reads on a thread of its own, because a blocking read cannot notice a pause.
    fn stream(mut reader: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(BLOCKS_AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match reader.read(&mut buffer) {
                    Ok(0) => return,
                    Ok(length) => Ok(buffer[..length].to_vec()),
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Err(error) => Err(error),
                };
                let failed = block.is_err();
                if sender.send(block).is_err() || failed {
                    return;
                }
            }
        })?;
        let blocks = VecDeque::new();
        Ok(Self::Stream(Stream {
            arrivals,
            blocks,
            consumed: 0,
            available: 0,
            last_arrival: None,
            ended: false,
        }))
    }

    /// Waits until `wanted` bytes are available, or the input pauses or ends.
    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        match self {
            Self::Mapped { .. } => Ok(()),
            Self::Stream(stream) => stream.gather(wanted),
        }
    }

    /// How many bytes can be had without waiting.
    pub(super) fn available(&self) -> usize {
        match self {
            Self::Mapped { map, consumed } => map.len() - consumed,
            Self::Stream(stream) => stream.available,
        }
    }

    /// The next of the available bytes; empty only if there are none.
    pub(super) fn peek(&self) -> &[u8] {
        match self {
            Self::Mapped { map, consumed } => &map[*consumed..],
            Self::Stream(stream) => stream.blocks.front().map_or(&[], |block| &block[stream.consumed..]),
        }
    }

    /// Moves past the first `count` bytes of [`Source::peek`].
    pub(super) fn consume(&mut self, count: usize) {
        match self {
            Self::Mapped { consumed, .. } => *consumed += count,
            Self::Stream(stream) => stream.consume(count),
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.available() == 0 && !matches!(self, Self::Stream(Stream { ended: false, .. }))
    }
}

pub(super) struct Stream {
    arrivals: Receiver<io::Result<Vec<u8>>>,
    blocks: VecDeque<Vec<u8>>,
    /// Of the first block.
    consumed: usize,
    available: usize,
    last_arrival: Option<Instant>,
    ended: bool,
}

impl Stream {
    fn gather(&mut self, wanted: usize) -> io::Result<()> {
        let start = Instant::now();
        while !self.ended && self.available < wanted && start.elapsed() < PATIENCE {
            let wait = match self.last_arrival {
                Some(arrival) if self.available > 0 => PAUSE.saturating_sub(arrival.elapsed()),
                _ => PATIENCE,
            };
            match self.arrivals.recv_timeout(wait) {
                Ok(block) => {
                    let block = block?;
                    self.available += block.len();
                    self.blocks.push_back(block);
                    self.last_arrival = Some(Instant::now());
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.ended = true,
            }
        }
        Ok(())
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
        self.available -= count;
        if self.blocks.front().is_some_and(|block| block.len() == self.consumed) {
            self.blocks.pop_front();
            self.consumed = 0;
        }
    }
}
