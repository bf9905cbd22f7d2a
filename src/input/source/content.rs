//! Tells from its first bytes what an input holds. Its name plays no part.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The most bytes that are looked at.
pub(super) const HEAD_BYTES: usize = 1024;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// UTF-8, or another encoding that agrees with ASCII.
    Text,
    Utf16(&'static Encoding),
    Gzip,
    Zstd,
    Columnar(Container),
    /// A format that cannot be read. The message says what it is and what to do about it.
    Unusable(&'static str),
}

/// The formats that hold columns or arrays, and no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Parquet,
    ArrowFile,
    ArrowStream,
    NumPy,
}

impl Container {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::ArrowFile | Self::ArrowStream => "Arrow",
            Self::NumPy => "NumPy",
        }
    }
}

const WORKBOOK: &str = "it is an Excel workbook (xlsx); save the sheet as CSV";
const OPEN_SHEET: &str = "it is an OpenDocument spreadsheet (ods); save the sheet as CSV";
const DOCUMENT: &str = "it is a word processor's document; save it as plain text";
const ZIP: &str = "it is a zip archive; unpack it, or pipe it in with `unzip -p`";
const TAR: &str = "it is a tar archive; unpack it, or pipe it in with `tar -xOf`";
const IMAGE: &str = "it is an image; type the puzzles into a text file";
const UTF_32: &str = "it is UTF-32 text; save it as UTF-8, or pipe it in with `iconv -f UTF-32 -t UTF-8`";
const BINARY: &str = "it is a binary file; save the puzzles as text or CSV";

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
    (b"PK\x05\x06", ZIP),
    (b"\xfd7zXZ\0", "it is compressed with xz; pipe it in with `xz -dc`"),
    (b"\x04\x22\x4d\x18", "it is compressed with lz4; pipe it in with `lz4 -dc`"),
    (b"7z\xbc\xaf\x27\x1c", "it is a 7z archive; unpack it, or pipe it in with `7z x -so`"),
    (b"Rar!\x1a\x07", "it is a RAR archive; unpack it"),
    (b"PARE\x15", "it is an encrypted Parquet table; save a copy without encryption"),
    (b"FEA1\0", "it is in the first Feather format; save it again as Arrow or Parquet"),
    (b"SQLite format 3\0", "it is an SQLite database; export the table as CSV"),
    (b"%PDF-", "it is a PDF document; copy the puzzles into a text file"),
    (b"\xd0\xcf\x11\xe0", "it is an old Excel or Word file (xls, doc); save it as CSV or plain text"),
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
        [0xff, 0xfe, ..] => Content::Utf16(UTF_16LE),
        [0xfe, 0xff, ..] => Content::Utf16(UTF_16BE),
        [b'P', b'A', b'R', b'1', 0x15, ..] => Content::Columnar(Container::Parquet),
        [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Content::Columnar(Container::ArrowFile),
        [0xff, 0xff, 0xff, 0xff, _, _, _, 0, ..] => Content::Columnar(Container::ArrowStream),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Content::Columnar(Container::NumPy),
        [b'P', b'K', 3, 4, ..] => Content::Unusable(zip_advice(head)),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => {
            Content::Unusable("it is compressed with bzip2; pipe it in with `bzip2 -dc`")
        }
        _ if opens_with_text(head) => Content::Text,
        _ => without_signature(head),
    }
}

/// The message for a zip archive. Office files are zip archives too, and the names of their first members give them
/// away.
fn zip_advice(head: &[u8]) -> &'static str {
    let has = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
    if has("opendocument.spreadsheet") {
        OPEN_SHEET
    } else if has("opendocument.text") || has("word/_rels") || has("word/document") {
        DOCUMENT
    } else if ["[Content_Types].xml", "_rels/", "docProps/", "xl/w"].into_iter().any(has) {
        WORKBOOK
    } else {
        ZIP
    }
}

fn without_signature(head: &[u8]) -> Content {
    let controls = head.iter().filter(|&&byte| is_binary(byte)).count();
    // In random bytes, one in ten is such a control character. A stray one in text spoils only its own line, so a few
    // are allowed.
    if controls <= 1 + head.len() / 32 {
        Content::Text
    } else if head.get(257..262) == Some(b"ustar") {
        Content::Unusable(TAR)
    } else if is_wide_text(head, 4, 0) || is_wide_text(head, 4, 3) {
        Content::Unusable(UTF_32)
    } else if is_wide_text(head, 2, 0) {
        Content::Utf16(UTF_16LE)
    } else if is_wide_text(head, 2, 1) {
        Content::Utf16(UTF_16BE)
    } else if matches!(head, [b'B', b'M', ..]) || head.get(8..12) == Some(b"WEBP") {
        Content::Unusable(IMAGE)
    } else {
        Content::Unusable(BINARY)
    }
}

/// Whether `head` looks like UTF-16 or UTF-32: over a third of its units of `width` bytes are zero except for the
/// byte at `low`, and none of those is a control character.
fn is_wide_text(head: &[u8], width: usize, low: usize) -> bool {
    let narrow = |unit: &&[u8]| unit.iter().enumerate().all(|(place, &byte)| place == low || byte == 0);
    let bytes: Vec<u8> = head.chunks_exact(width).filter(narrow).map(|unit| unit[low]).collect();
    3 * bytes.len() > head.len() / width && !bytes.into_iter().any(is_binary)
}

/// Whether a whole line of clean UTF-8 comes first.
fn opens_with_text(head: &[u8]) -> bool {
    let Some(end) = memchr::memchr2_iter(b'\n', b'\r', head).find(|&end| end >= 3) else { return false };
    // A zero after the line ending would make it half of a UTF-16 unit.
    str::from_utf8(&head[..end]).is_ok() && !head.iter().take(end + 2).any(|&byte| is_binary(byte))
}

/// A control character other than white space, the end-of-file mark of DOS, and escape.
fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)
}
