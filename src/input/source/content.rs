//! Tells from its first bytes what an input holds. Its name plays no part.

use crate::input::error::Refusal;

/// The most bytes that are looked at.
pub(super) const HEAD_BYTES: usize = 1024;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    /// Text that starts with the byte order mark of UTF-16.
    Utf16,
    Gzip,
    Zstd,
    Stored(Container),
    /// It has no signature, and too many control characters for UTF-8.
    Binary,
    /// A format that cannot be read. The message says what it is and what to do about it.
    Unusable(&'static str),
}

/// The formats that are not text, and cannot be read from start to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Parquet,
    ArrowFile,
    ArrowStream,
    NumPy,
    /// A workbook, or some other archive.
    Zip,
}

impl Container {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::ArrowFile | Self::ArrowStream => "Arrow",
            Self::NumPy => "NumPy",
            Self::Zip => "zip",
        }
    }
}

const IMAGE: &str = "it is an image; type the puzzles into a text file";
const UTF_32: &str = "it is UTF-32 text; save it as UTF-8, or pipe it in with `iconv -f UTF-32 -t UTF-8`";

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
    (b"\xfd7zXZ\0", "it is compressed with xz; pipe it in with `xz -dc`"),
    (b"\x04\x22\x4d\x18", "it is compressed with lz4; pipe it in with `lz4 -dc`"),
    (b"7z\xbc\xaf\x27\x1c", "it is a 7z archive; unpack it, or pipe it in with `7z x -so`"),
    (b"Rar!\x1a\x07", "it is a RAR archive; unpack it"),
    (b"PARE\x15", "it is an encrypted Parquet table; save a copy without encryption"),
    (b"FEA1\0", "it is in the first Feather format; save it again as Arrow or Parquet"),
    (b"SQLite format 3\0", "it is an SQLite database; export the table as CSV"),
    (b"%PDF-", "it is a PDF document; copy the puzzles into a text file"),
    (b"\xd0\xcf\x11\xe0", "it is an old or encrypted Office file; save it as plain xlsx, CSV or text"),
    (b"\x89PNG", IMAGE),
    (b"\xff\xd8\xff", IMAGE),
    (b"GIF87a", IMAGE),
    (b"GIF89a", IMAGE),
    (b"II*\0", IMAGE),
    (b"MM\0*", IMAGE),
];

/// Whether `head` is long enough for [`identify`]. One line of text is enough, so that a program that writes one
/// puzzle to a pipe and waits gets its answer.
pub(super) fn suffices(head: &[u8]) -> bool {
    head.len() >= HEAD_BYTES || opens_with_text(head)
}

pub(super) fn identify(bytes: &[u8]) -> Content {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    if let Some((_, advice)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Content::Unusable(advice);
    }
    match head {
        [0x1f, 0x8b, ..] => Content::Gzip,
        // A frame, or a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Content::Zstd,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Content::Utf16,
        [b'P', b'A', b'R', b'1', 0x15, ..] => Content::Stored(Container::Parquet),
        [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Content::Stored(Container::ArrowFile),
        [0xff, 0xff, 0xff, 0xff, _, _, _, 0, ..] => Content::Stored(Container::ArrowStream),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Content::Stored(Container::NumPy),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Content::Stored(Container::Zip),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => {
            Content::Unusable("it is compressed with bzip2; pipe it in with `bzip2 -dc`")
        }
        // In random bytes, one in ten is a control character. A stray one in text spoils only its own line.
        _ if opens_with_text(head) => Content::Text,
        _ if head.iter().filter(|&&byte| is_binary(byte)).count() <= 1 + head.len() / 32 => Content::Text,
        _ if head.get(257..262) == Some(b"ustar") => {
            Content::Unusable("it is a tar archive; unpack it, or pipe it in with `tar -xOf`")
        }
        _ => Content::Binary,
    }
}

pub(super) fn not_text() -> Refusal {
    Refusal::from("it is a binary file, or text that is not UTF-8; save the puzzles as UTF-8 text, ")
        .and("or name their encoding, as in ")
        .choice("encoding", "utf-16le")
}

/// Whether a whole line without control characters comes first.
fn opens_with_text(head: &[u8]) -> bool {
    let Some(end) = memchr::memchr2_iter(b'\n', b'\r', head).find(|&end| end >= 3) else { return false };
    str::from_utf8(&head[..end]).is_ok() && !head.iter().take(end + 2).any(|&byte| is_binary(byte))
}

/// A control character other than white space, the end-of-file mark of DOS, and escape.
fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)
}
