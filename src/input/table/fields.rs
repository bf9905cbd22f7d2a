//! The fields of one row of a table. Rows come one at a time, and most need only one field looked at.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use rustc_hash::FxHashMap;

pub(in crate::input) const SEPARATORS: [u8; 4] = *b"\t;,|";

thread_local! {
    /// A CSV reader for each separator. They are kept because building one is slow.
    static READERS: RefCell<FxHashMap<u8, Reader>> = RefCell::default();
}

/// A field without its quotes.
pub(super) struct RawField<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// Whether the field is quoted and its closing quote is not in this row.
    pub is_open: bool,
}

/// The fields of a row as trimmed text. Bytes that are not UTF-8 are replaced.
pub(super) fn texts(row: &[u8], separator: u8) -> Vec<String> {
    fields(row, separator).map(|field| String::from_utf8_lossy(&field.bytes).trim().to_owned()).collect()
}

/// Whether a quoted field goes on after `row`.
#[inline]
pub(super) fn is_unfinished(row: &[u8], separator: u8) -> bool {
    memchr::memchr(b'"', row).is_some() && fields(row, separator).any(|field| field.is_open)
}

#[inline]
pub(super) fn fields(row: &[u8], separator: u8) -> impl Iterator<Item = RawField<'_>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let row = rest?;
        let end = memchr::memchr(separator, row);
        // A field that has nothing to unescape is only a slice.
        let bytes = match row[..end.unwrap_or(row.len())].trim_ascii() {
            [b'"', inside @ .., b'"'] if memchr::memchr(b'"', inside).is_none() => inside,
            [b'"', ..] => {
                let field;
                (field, rest) = quoted_field(row.trim_ascii_start(), separator);
                return Some(field);
            }
            bare => bare,
        };
        rest = end.map(|end| &row[end + 1..]);
        Some(RawField { bytes: bytes.into(), is_open: false })
    })
}

/// Reads the first field of `row`, which is quoted, and returns it with the rest of the row.
#[cold]
fn quoted_field(row: &[u8], separator: u8) -> (RawField<'_>, Option<&[u8]>) {
    READERS.with_borrow_mut(|readers| {
        let reader =
            readers.entry(separator).or_insert_with(|| ReaderBuilder::new().delimiter(separator).build());
        reader.reset();
        let mut bytes = Vec::new();
        let mut buffer = [0; 256];
        let mut rest = row;
        while !rest.is_empty() {
            let (result, read, written) = reader.read_field(rest, &mut buffer);
            bytes.extend_from_slice(&buffer[..written]);
            rest = &rest[read..];
            if let ReadFieldResult::Field { .. } = result {
                return (RawField { bytes: bytes.into(), is_open: false }, Some(rest));
            }
        }
        let is_open = reader.read_field(b"\n", &mut buffer).0 == ReadFieldResult::InputEmpty;
        (RawField { bytes: bytes.into(), is_open }, None)
    })
}
