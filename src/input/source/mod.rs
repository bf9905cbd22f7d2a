//! The bytes of one input: a memory map where that works, a decoded stream otherwise.

mod content;
mod decode;
mod stream;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use memmap2::Mmap;
use xxhash_rust::xxh3::Xxh3;

use super::location::Input;
use super::options::ReadOptions;
pub(crate) use content::Container;
use content::{Content, HEAD_BYTES, identify};
pub(super) use decode::StoredFile;
use stream::Stream;

/// A memory map is handed out in pieces of this size, so that an endless line is noticed before all of it is paged in.
const MAPPED_PIECE_BYTES: usize = 4 << 20;

/// Text in order, decompressed and in UTF-8. Only [`InputBytes::gather`] waits.
pub(super) struct InputBytes {
    bytes: MapOrStream,
    /// The bytes of text that have been consumed.
    pub offset: u64,
    /// Hashes the text of a stream.
    hash: Xxh3,
    /// Set once the input has proved to be no text.
    pub stored: Option<StoredFile>,
}

enum MapOrStream {
    Mapped(Arc<File>, Mmap),
    Stream(Stream),
}

impl InputBytes {
    pub(super) fn open(input: &Input, options: &ReadOptions) -> io::Result<Self> {
        let mut stored = None;
        let bytes = match input {
            Input::Stdin => MapOrStream::Stream(Stream::new(io::stdin(), true, options.encoding)?),
            Input::Bytes(_, bytes) => MapOrStream::Stream(Stream::in_memory(bytes.clone(), options.encoding)),
            Input::File(path) => {
                let file = File::open(path)?;
                let is_ordinary = file.metadata().is_ok_and(|metadata| metadata.is_file());
                if let Some(map) =
                    (options.mmap && is_plain(&file, options)?).then(|| mapped(&file)).flatten()
                {
                    MapOrStream::Mapped(file.into(), map)
                } else if is_ordinary && let Content::Stored(container) = content_of(&file)? {
                    stored = Some(StoredFile { file, container });
                    MapOrStream::Stream(Stream::in_memory([].into(), None))
                } else {
                    MapOrStream::Stream(Stream::new(file, !is_ordinary, options.encoding)?)
                }
            }
        };
        Ok(Self { bytes, offset: 0, hash: Xxh3::new(), stored })
    }

    /// Waits until `wanted` bytes are available, or the input pauses or ends.
    pub(super) fn gather(&mut self, wanted: usize) -> io::Result<()> {
        let MapOrStream::Stream(stream) = &mut self.bytes else { return Ok(()) };
        stream.gather(wanted).or_else(|error| error.downcast().map(|it| self.stored = Some(it)))
    }

    /// How many bytes can be had without waiting.
    pub(super) fn available(&self) -> usize {
        match &self.bytes {
            MapOrStream::Mapped(_, map) => map.len() - self.offset as usize,
            MapOrStream::Stream(stream) => stream.available,
        }
    }

    /// The next of the available bytes; empty only if there are none.
    pub(super) fn peek(&self) -> &[u8] {
        match &self.bytes {
            MapOrStream::Mapped(_, map) => {
                &map[self.offset as usize..][..self.available().min(MAPPED_PIECE_BYTES)]
            }
            MapOrStream::Stream(stream) => stream.peek(),
        }
    }

    /// Up to `most` of the available bytes in one piece. Call it before any are consumed.
    pub(super) fn head(&self, most: usize) -> Cow<'_, [u8]> {
        match &self.bytes {
            MapOrStream::Mapped(_, map) => map[..map.len().min(most)].into(),
            MapOrStream::Stream(stream) => stream.head(most).into(),
        }
    }

    /// Moves past the first `count` bytes of [`InputBytes::peek`], or past any number in a mapped file.
    pub(super) fn consume(&mut self, count: usize) {
        self.offset += count as u64;
        if let MapOrStream::Stream(stream) = &mut self.bytes {
            self.hash.update(&stream.peek()[..count]);
            stream.consume(count);
        }
    }

    /// The hash of the text that has been consumed, unless the file is mapped.
    pub(super) fn hash(&self) -> u128 {
        self.hash.digest128()
    }

    pub(super) fn mapped_file(&self) -> Option<&Arc<File>> {
        if let MapOrStream::Mapped(file, _) = &self.bytes { Some(file) } else { None }
    }

    /// About how many of the file's own bytes, before any decoding, have been consumed.
    pub(super) fn position(&self) -> u64 {
        if let MapOrStream::Stream(stream) = &self.bytes { stream.position } else { self.offset }
    }

    /// Whether no bytes will come but the available ones.
    pub(super) fn has_ended(&self) -> bool {
        !matches!(self.bytes, MapOrStream::Stream(Stream { ended: false, .. }))
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.has_ended() && self.available() == 0
    }
}

/// Whether a file that was just opened is an ordinary one whose bytes are its text.
pub(super) fn is_plain(file: &File, options: &ReadOptions) -> io::Result<bool> {
    // Virtual files claim to be empty.
    let has_size = file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    Ok(has_size && options.encoding.is_none() && content_of(file)? == Content::Text)
}

/// Identifies an ordinary file that was just opened, and moves back to its start.
fn content_of(mut file: &File) -> io::Result<Content> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    file.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    file.seek_relative(-(head.len() as i64))?;
    Ok(identify(&head))
}

fn mapped(file: &File) -> Option<Mmap> {
    // SAFETY: the map is only read, as plain bytes. No mapping can rule out that another process
    // changes the file meanwhile; docs/formats.md tells users to read such a file with --no-mmap.
    #[allow(unsafe_code)]
    unsafe { Mmap::map(file) }.ok()
}
