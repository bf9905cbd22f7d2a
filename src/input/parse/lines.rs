//! Cuts bytes into numbered lines, wherever the pieces in which they arrive begin and end.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::cells::CELLS;

/// The longest line that is kept in memory.
pub(in crate::input) const MAX_LINE_BYTES: usize = 1 << 20;

/// A line without its ending.
#[derive(Clone, Copy)]
pub(in crate::input) struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// `None` for a line over [`MAX_LINE_BYTES`].
    pub text: Option<&'a [u8]>,
}

/// Reads UTF-8, or failing that Windows-1252.
pub(in crate::input) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// Splits at LF, CRLF and CR.
#[derive(Default)]
pub(in crate::input) struct LineSplitter {
    lines: u64,
    /// The start of a line whose end has not arrived. At most one byte past the limit is kept, which is enough to
    /// tell that the line is too long.
    unfinished: Vec<u8>,
    /// Whether the last byte was a carriage return, so that a line feed next belongs to the same line end.
    after_cr: bool,
}

impl LineSplitter {
    /// Passes on lines while `take` returns true and fewer than `quota` bytes are used. Returns the bytes used.
    #[inline]
    pub(in crate::input) fn split(
        &mut self,
        bytes: &[u8],
        quota: usize,
        mut take: impl FnMut(Line) -> bool,
    ) -> usize {
        let mut used = 0;
        while used < bytes.len().min(quota) {
            let rest = &bytes[used..];
            if std::mem::take(&mut self.after_cr) && rest[0] == b'\n' {
                used += 1;
                continue;
            }
            let Some(end) = memchr::memchr2(b'\n', b'\r', rest) else {
                self.hold(rest);
                return bytes.len();
            };
            let is_pair = rest[end] == b'\r' && rest.get(end + 1) == Some(&b'\n');
            used += end + 1 + usize::from(is_pair);
            self.after_cr = rest[end] == b'\r' && !is_pair;
            self.lines += 1;
            let text = if self.unfinished.is_empty() {
                &rest[..end]
            } else {
                self.hold(&rest[..end]);
                &self.unfinished
            };
            let wants_more = take(Line::new(self.lines, text));
            self.unfinished.clear();
            if !wants_more {
                break;
            }
        }
        used
    }

    /// The last line of an input that ends without a line ending.
    pub(in crate::input) fn unfinished(&self) -> Option<Line<'_>> {
        (!self.unfinished.is_empty()).then(|| Line::new(self.lines + 1, &self.unfinished))
    }

    /// The number of lines so far, if the next byte is sure to start a new line.
    pub(in crate::input) fn whole_lines(&self) -> Option<u64> {
        (self.unfinished.is_empty() && !self.after_cr).then_some(self.lines)
    }

    /// Moves past lines that were read elsewhere.
    pub(in crate::input) fn skip(&mut self, lines: u64) {
        self.lines += lines;
    }

    /// Skips the leading lines of `bytes` that are just 81 digits or dots, with at least one blank. Returns the bytes
    /// skipped, the number of lines, and the last of the lines.
    pub(in crate::input) fn pass_bare_puzzles<'a>(
        &mut self,
        bytes: &'a [u8],
    ) -> (usize, u64, Option<&'a [u8; CELLS]>) {
        let mut rest = bytes;
        let mut count = 0;
        let mut last = None;
        while self.whole_lines().is_some()
            && let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
                rest.split_first_chunk::<CELLS>()
            && cells.iter().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'))
            && cells.iter().fold(false, |any, &byte| any | (byte <= b'0'))
        {
            rest = after;
            count += 1;
            last = Some(cells);
        }
        self.lines += count;
        (bytes.len() - rest.len(), count, last)
    }

    fn hold(&mut self, bytes: &[u8]) {
        let room = MAX_LINE_BYTES + 1 - self.unfinished.len();
        self.unfinished.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

impl<'a> Line<'a> {
    fn new(number: u64, text: &'a [u8]) -> Self {
        Self { number, text: (text.len() <= MAX_LINE_BYTES).then_some(text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of `text` when it arrives in random pieces of up to `longest` bytes, with random stops.
    fn lines_of(text: &[u8], longest: usize, rng: &mut fastrand::Rng) -> Vec<Option<Vec<u8>>> {
        let mut splitter = LineSplitter::default();
        let mut lines = Vec::new();
        let mut rest = text;
        let mut keep = |line: Line| {
            lines.push(line.text.map(<[u8]>::to_vec));
            assert_eq!(line.number, lines.len() as u64);
        };
        while !rest.is_empty() {
            let piece = &rest[..rng.usize(1..=longest).min(rest.len())];
            let used = splitter.split(piece, rng.usize(1..=longest), |line| {
                keep(line);
                rng.bool()
            });
            assert!(splitter.unfinished.len() <= MAX_LINE_BYTES + 1);
            rest = &rest[used..];
        }
        if let Some(line) = splitter.unfinished() {
            keep(line);
        }
        lines
    }

    #[test]
    fn lines_do_not_depend_on_where_pieces_end() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..40)).map(|_| ['a', 'b', '\r', '\n'][rng.usize(..4)]).collect();
            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let expected: Vec<_> = plain.lines().map(|line| Some(line.as_bytes().to_vec())).collect();
            assert_eq!(lines_of(text.as_bytes(), 12, &mut rng), expected, "{text:?}");
        }
    }

    #[test]
    fn a_line_over_the_limit_is_not_kept() {
        let longest = vec![b'x'; MAX_LINE_BYTES];
        let text = [&longest, &b"\n"[..], &longest, b"x\nend\n", &longest, &longest].concat();
        for piece in [5000, 100 * MAX_LINE_BYTES] {
            let lines = lines_of(&text, piece, &mut fastrand::Rng::with_seed(2));
            assert!(lines == [Some(longest.clone()), None, Some(b"end".to_vec()), None]);
        }
    }
}
