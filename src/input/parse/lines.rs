//! Cuts bytes into numbered lines, wherever the pieces in which they arrive begin and end.

use super::cells::CELLS;
use crate::input::error::{Refusal, at_line};

/// The limit for a line, for a row of a table or document, and for a value.
pub(crate) const MAX_ROW_BYTES: usize = 16 << 20;

/// A line without its ending, or a row that runs over several lines.
#[derive(Clone, Copy)]
pub(in crate::input) struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// Files joined with `cat` have byte order marks on later lines too, and DOS ends a file with a mark.
    pub(in crate::input) fn without_marks(self) -> Self {
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.bytes);
        Self { bytes: bytes.strip_suffix(b"\x1a").unwrap_or(bytes), ..self }
    }
}

pub(in crate::input) fn too_long(line: u64, what: &str) -> Refusal {
    at_line(line, format!("{what} is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20))
}

/// Splits at LF, CRLF and CR.
#[derive(Default)]
pub(in crate::input) struct LineSplitter {
    lines: u64,
    /// The start of a line whose end has not arrived.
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
    ) -> Result<usize, Refusal> {
        let mut used = 0;
        while used < bytes.len().min(quota) {
            let rest = &bytes[used..];
            if std::mem::take(&mut self.after_cr) && rest[0] == b'\n' {
                used += 1;
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', rest);
            if self.unfinished.len() + end.unwrap_or(rest.len()) > MAX_ROW_BYTES {
                return Err(
                    too_long(self.lines + 1, "the line").and("; put each puzzle on a line of its own")
                );
            }
            let Some(end) = end else {
                self.unfinished.extend_from_slice(rest);
                return Ok(bytes.len());
            };
            let is_pair = rest[end] == b'\r' && rest.get(end + 1) == Some(&b'\n');
            used += end + 1 + usize::from(is_pair);
            self.after_cr = rest[end] == b'\r' && !is_pair;
            self.lines += 1;
            let text = if self.unfinished.is_empty() {
                &rest[..end]
            } else {
                self.unfinished.extend_from_slice(&rest[..end]);
                &self.unfinished
            };
            let wants_more = take(Line { number: self.lines, bytes: text });
            self.unfinished.clear();
            if !wants_more {
                break;
            }
        }
        Ok(used)
    }

    /// The last line of an input that ends without a line ending.
    pub(in crate::input) fn unfinished(&self) -> Option<Line<'_>> {
        (!self.unfinished.is_empty()).then_some(Line { number: self.lines + 1, bytes: &self.unfinished })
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
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of `text` when it arrives in random pieces of up to `longest` bytes, with random stops.
    fn lines_of(text: &[u8], longest: usize, rng: &mut fastrand::Rng) -> Vec<Vec<u8>> {
        let mut splitter = LineSplitter::default();
        let mut lines = Vec::new();
        let mut rest = text;
        let mut keep = |line: Line| {
            lines.push(line.bytes.to_vec());
            assert_eq!(line.number, lines.len() as u64);
        };
        while !rest.is_empty() {
            let piece = &rest[..rng.usize(1..=longest).min(rest.len())];
            let used = splitter.split(piece, rng.usize(1..=longest), |line| {
                keep(line);
                rng.bool()
            });

            rest = &rest[used.unwrap()..];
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
            let expected: Vec<_> = plain.lines().map(|line| line.as_bytes().to_vec()).collect();
            assert_eq!(lines_of(text.as_bytes(), 12, &mut rng), expected, "{text:?}");
        }
    }
}
