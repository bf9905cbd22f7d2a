//! The fields of one row of a table. Rows come one at a time, and most need only one field looked at.

use std::borrow::Cow;

use crate::input::parse::lines::decode;

/// A field without its quotes.
#[derive(Clone, Copy)]
pub(super) struct RawField<'a> {
    pub bytes: &'a [u8],
    is_quoted: bool,
    /// Its closing quote is not in this row.
    pub is_open: bool,
}

impl<'a> RawField<'a> {
    pub(super) fn text(self) -> Cow<'a, str> {
        let text = decode(self.bytes);
        if self.is_quoted && text.contains('"') { text.replace("\"\"", "\"").into() } else { text }
    }
}

#[inline]
pub(super) fn fields(row: &[u8], separator: u8) -> impl Iterator<Item = RawField<'_>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let row = rest?;
        let spaces = row.iter().take_while(|&&byte| byte == b' ' && byte != separator).count();
        let Some(inside) = row[spaces..].strip_prefix(b"\"") else {
            let end = memchr::memchr(separator, row);
            rest = end.map(|end| &row[end + 1..]);
            return Some(RawField {
                bytes: row[..end.unwrap_or(row.len())].trim_ascii(),
                is_quoted: false,
                is_open: false,
            });
        };
        let close = closing_quote(inside);
        let after = close.map_or(&[][..], |close| &inside[close..]);
        rest = memchr::memchr(separator, after).map(|end| &after[end + 1..]);
        Some(RawField {
            bytes: &inside[..close.unwrap_or(inside.len())],
            is_quoted: true,
            is_open: close.is_none(),
        })
    })
}

#[inline]
fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + memchr::memchr(b'"', &inside[from..])?;
        if inside.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
