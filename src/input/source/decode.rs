//! Decompresses and transcodes a stream until it is UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::content::{Container, Content, HEAD_BYTES, identify, not_text, suffices};
use crate::input::error::{Refused, refusal_in_io as refusal};
use crate::input::format::Encoding;

/// A download is sometimes compressed twice. The limit stops an archive that unpacks to itself.
const MAX_LAYERS: usize = 3;
/// The largest zstd window, as a power of two: 128 MiB, as much as `zstd --ultra -22` and `--long` use.
const MAX_WINDOW_LOG: u32 = 27;

type Bytes = Box<dyn Read + Send>;

/// An input that has proved to be no text. It is an error type because [`decoded`] returns it in place of text, inside
/// an `io::Error`.
#[derive(Debug, thiserror::Error)]
#[error("it is a {} file", container.name())]
pub(in crate::input) struct StoredFile {
    pub file: File,
    pub container: Container,
}

pub(super) fn decoded(mut bytes: Bytes, encoding: Option<Encoding>) -> io::Result<Bytes> {
    for layer in 0..=MAX_LAYERS {
        let (head, ended) = read_head(&mut bytes)?;
        let content = identify(&head);
        let head = Cursor::new(head);
        let mut whole: Bytes = if ended { Box::new(head) } else { Box::new(head.chain(bytes)) };
        bytes = match content {
            Content::Text if encoding.is_none() => return Ok(whole),
            Content::Binary if encoding.is_none() => return Err(refusal(not_text())),
            Content::Text | Content::Utf16 | Content::Binary => {
                let mut builder = DecodeReaderBytesBuilder::new();
                builder.encoding(encoding.map(|it| it.0)).bom_override(true).strip_bom(true);
                return Ok(Box::new(builder.build(whole)));
            }
            Content::Gzip => {
                let decoder = GzipMembers(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, whole))));
                Box::new(Unpacking { format: "gzip", decoder })
            }
            Content::Zstd => unpack_zstd(whole)?,
            Content::Stored(container) if cfg!(target_family = "wasm") => {
                let kind = if container == Container::Zip { "workbook or zip" } else { container.name() };
                return Err(refusal(format!(
                    "it is a {kind} file, which cannot be read here; save the puzzles as CSV or text"
                )));
            }
            // Such a file is read from its end, so a pipe or an archive is copied first.
            Content::Stored(container) => {
                let mut file = tempfile::tempfile()?;
                io::copy(&mut whole, &mut file)?;
                return Err(io::Error::other(StoredFile { file, container }));
            }
            Content::Unusable(advice) if layer > 0 => {
                return Err(refusal(format!("once decompressed, {advice}")));
            }
            Content::Unusable(advice) => return Err(refusal(advice)),
        };
    }
    Err(refusal(format!("it is compressed more than {MAX_LAYERS} times over; unpack it first")))
}

#[cfg(feature = "zstd")]
fn unpack_zstd(bytes: Bytes) -> io::Result<Bytes> {
    let mut decoder = zstd::Decoder::new(bytes)?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    Ok(Box::new(Unpacking { format: "zstd", decoder }))
}

#[cfg(not(feature = "zstd"))]
fn unpack_zstd(_: Bytes) -> io::Result<Bytes> {
    let advice = "unpack it with `zstd -d`, or build ninefold with its `zstd` feature";
    Err(refusal(format!("it is compressed with zstd, which this build cannot read; {advice}")))
}

/// Reads enough bytes to identify the content. Also returns whether the input ended within them.
fn read_head(bytes: &mut dyn Read) -> io::Result<(Vec<u8>, bool)> {
    let mut head = [0; HEAD_BYTES];
    let mut length = 0;
    while !suffices(&head[..length]) {
        match bytes.read(&mut head[length..]) {
            Ok(0) => return Ok((head[..length].to_vec(), true)),
            Ok(count) => length += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok((head[..length].to_vec(), false))
}

/// Reads all members of a gzip file, and skips the zeros with which tapes and block devices pad them.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(mut rest) = self.0.take().map(GzDecoder::into_inner) else { break };
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}

/// A decoder whose errors say what to do.
struct Unpacking<R> {
    format: &'static str,
    decoder: R,
}

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let format = self.format;
        self.decoder.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() || error.get_ref().is_some_and(|it| it.is::<Refused>()) {
                return error;
            }
            refusal(if error.kind() == ErrorKind::UnexpectedEof {
                format!("the {format} archive is truncated; download or copy it again")
            } else if error.to_string().contains("too much memory") {
                let limit = 1 << (MAX_WINDOW_LOG - 20);
                format!("it needs a zstd window over {limit} MiB; pipe it in with `zstd -dc --long=31`")
            } else {
                format!("the {format} archive is corrupt ({error}); download or copy it again")
            })
        })
    }
}
