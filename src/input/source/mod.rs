//! The text of one input: a memory map where that works, a decoded stream otherwise.

mod content;
mod decode;
mod endless;
mod stream;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use memmap2::Mmap;

use super::location::Input;
pub(crate) use content::Container;
use content::{Content, HEAD_BYTES, identify};
pub(super) use decode::ColumnarFile;
use endless::EndlessLineGuard;
use stream::Stream;

/// A memory map is handed out in pieces of this size, so that an endless line is noticed before all of it is paged
/// in.
const MAPPED_PIECE_BYTES: usize = 4 << 20;

/// Bytes in order, decompressed, and in UTF-8 if they were UTF-16. Only [`InputBytes::gather`] waits.
pub(super) struct InputBytes {
    bytes: MapOrStream,
    guard: EndlessLineGuard,
    /// Set once the input has proved to be Parquet, Arrow or NumPy. There is no text then.
    pub columnar: Option<ColumnarFile>,
}

enum MapOrStream {
    Mapped { file: Arc<File>, map: Mmap, consumed: usize },
    Stream(Stream),
}

impl InputBytes {
    pub(super) fn open(input: &Input, mmap: bool) -> io::Result<Self> {
        let mut columnar = None;
        let bytes = match input {
            Input::Stdin => MapOrStream::Stream(Stream::new(io::stdin(), true)?),
            Input::File(path) => {
                let file = File::open(path)?;
                let is_ordinary = file.metadata().is_ok_and(|metadata| metadata.is_file());
                if let Some(map) = mmap.then(|| mapped_text(&file)).flatten() {
                    MapOrStream::Mapped { file: file.into(), map, consumed: 0 }
                } else if is_ordinary && let Content::Columnar(container) = content_of(&file)? {
                    columnar = Some(ColumnarFile { file, container });
                    MapOrStream::Stream(Stream::new(io::empty(), false)?)
                } else {
                    MapOrStream::Stream(Stream::new(file, !is_ordinary)?)
                }
            }
        };
        Ok(Self { bytes, guard: EndlessLineGuard::default(), columnar })
    }

    /// Waits until `wanted` bytes are available, or the input pauses or ends.
    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        self.guard.check()?;
        match &mut self.bytes {
            MapOrStream::Mapped { .. } => Ok(()),
            MapOrStream::Stream(stream) => {
                stream.gather(wanted).or_else(|error| error.downcast().map(|it| self.columnar = Some(it)))
            }
        }
    }

    /// How many bytes can be had without waiting.
    pub(super) fn available(&self) -> usize {
        match &self.bytes {
            MapOrStream::Mapped { map, consumed, .. } => map.len() - consumed,
            MapOrStream::Stream(stream) => stream.available,
        }
    }

    /// The next of the available bytes; empty only if there are none.
    pub(super) fn peek(&self) -> &[u8] {
        self.bytes.peek()
    }

    /// Moves past the first `count` bytes of [`InputBytes::peek`].
    pub(super) fn consume(&mut self, count: usize) {
        self.guard.note(&self.bytes.peek()[..count]);
        match &mut self.bytes {
            MapOrStream::Mapped { consumed, .. } => *consumed += count,
            MapOrStream::Stream(stream) => stream.consume(count),
        }
    }

    /// The file, if it is mapped into memory. Only a file that needs no decoding is mapped.
    pub(super) fn mapped_file(&self) -> Option<&Arc<File>> {
        if let MapOrStream::Mapped { file, .. } = &self.bytes { Some(file) } else { None }
    }

    /// Moves past whole lines of a mapped file without touching them.
    pub(super) fn skip(&mut self, count: usize) {
        if let MapOrStream::Mapped { consumed, .. } = &mut self.bytes {
            *consumed += count;
        }
    }

    /// About how many of the file's own bytes, before any decoding, have been consumed.
    pub(super) fn position(&self) -> u64 {
        match &self.bytes {
            MapOrStream::Mapped { consumed, .. } => *consumed as u64,
            MapOrStream::Stream(stream) => stream.position,
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.available() == 0 && !matches!(self.bytes, MapOrStream::Stream(Stream { ended: false, .. }))
    }
}

impl MapOrStream {
    fn peek(&self) -> &[u8] {
        match self {
            Self::Mapped { map, consumed, .. } => {
                &map[*consumed..map.len().min(consumed + MAPPED_PIECE_BYTES)]
            }
            Self::Stream(stream) => stream.peek(),
        }
    }
}

/// Whether a file that was just opened needs no decoding.
pub(super) fn is_plain(file: &File) -> io::Result<bool> {
    Ok(content_of(file)? == Content::Text)
}

/// Identifies an ordinary file that was just opened, and moves back to its start.
fn content_of(mut file: &File) -> io::Result<Content> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    file.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    file.seek_relative(-(head.len() as i64))?;
    Ok(identify(&head))
}

/// A map of the file, if it can be mapped and needs no decoding.
fn mapped_text(file: &File) -> Option<Mmap> {
    // Pipes cannot be mapped, and virtual files claim to be empty.
    file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
    // SAFETY: the map is only read, as plain bytes. No mapping can rule out that another process
    // changes the file meanwhile; docs/formats.md tells users to read such a file with --no-mmap.
    #[allow(unsafe_code)]
    let map = unsafe { Mmap::map(file) }.ok()?;
    (identify(&map) == Content::Text).then_some(map)
}
