//! Tells from the first characters of an input whether it is a JSON or XML document or lines of text, and passes its
//! bytes to the right parser.

use std::sync::Arc;

use super::batch::Batch;
use super::document::Document;
use super::error::Refusal;
use super::latest::Latest;
use super::options::ReadOptions;
use super::parse::CELLS;
use super::parse::lines::LineSplitter;
use super::text::TextReader;
use crate::error::Message;

/// An input that opens with this much white space and comment is taken for text.
const MAX_OPENING: usize = 1024;
/// A document is read in steps of this many bytes. Only between steps is the batch checked for being full.
const DOCUMENT_STEP: usize = 4096;

/// The parser of one input. While it is `Undecided`, it collects the opening bytes.
pub(super) enum Form {
    Undecided { options: ReadOptions, opening: Vec<u8> },
    Text(LineSplitter, Box<TextReader>),
    Document(Box<Document>),
}

impl Form {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self::Undecided { options: options.clone(), opening: Vec::new() }
    }

    /// A parser for a chunk: it starts as a copy of `parser`, which must be at rest, and numbers its lines from 1.
    pub(super) fn like(parser: &TextReader) -> Self {
        Self::Text(LineSplitter::default(), Box::new(parser.copy()))
    }

    /// The text parser and the number of lines so far, if the parser is at rest, so that a chunk can start here. The
    /// module `cut` explains that.
    pub(super) fn at_rest(&self) -> Option<(&TextReader, u64)> {
        let Self::Text(splitter, text) = self else { return None };
        splitter.whole_lines().filter(|&lines| text.is_at_rest(lines)).map(|lines| (&**text, lines))
    }

    pub(super) fn has_met_a_grid(&self) -> bool {
        matches!(self, Self::Text(_, text) if text.has_met_a_grid())
    }

    /// Moves past lines that workers have parsed as chunks. `latest` is the state after their last record, if they
    /// held any.
    pub(super) fn skip(&mut self, lines: u64, latest: Option<Latest>) {
        if let Self::Text(splitter, text) = self {
            splitter.skip(lines);
            if let Some(latest) = latest {
                text.set_latest(latest);
            }
        }
    }

    /// Reads until the batch has about `limit` records, or about `quota` bytes are used. Returns the bytes used.
    pub(super) fn read(
        &mut self,
        bytes: &[u8],
        quota: usize,
        batch: &mut Batch,
        limit: usize,
    ) -> Result<usize, Refusal> {
        match self {
            Self::Undecided { opening, .. } => {
                opening.extend(bytes.first());
                if first_two(opening).is_some() || opening.len() == MAX_OPENING {
                    self.decide(batch)?;
                }
                Ok(bytes.len().min(1))
            }
            Self::Text(splitter, text) => {
                let mut result = Ok(());
                let used = splitter.split(bytes, quota, |line| {
                    // Storing every line's result would stall the processor for a tenth of the reading.
                    let is_read = text.read(line, batch).map_err(|refusal| result = Err(refusal)).is_ok();
                    is_read && batch.records() < limit
                });
                result.map(|()| used)
            }
            Self::Document(document) => {
                let step = &bytes[..bytes.len().min(quota).min(DOCUMENT_STEP)];
                document.read(step, batch).map(|()| step.len())
            }
        }
    }

    /// Reads bytes that belong to other shards, so that line numbers and the parser's state are right for what
    /// follows. Ordinary puzzles are only counted, and their number is returned. All other records go to `batch`.
    pub(super) fn pass(&mut self, mut bytes: &[u8], batch: &mut Batch) -> Result<u64, Refusal> {
        let mut counted = 0;
        while !bytes.is_empty() {
            let Self::Text(splitter, text) = self else {
                bytes = &bytes[self.read(bytes, usize::MAX, batch, usize::MAX)?..];
                continue;
            };
            if text.expects_bare_puzzles() {
                let (used, puzzles, last) = splitter.pass_bare_puzzles(bytes);
                if let Some(cells) = last {
                    // This notes the last of them as the latest record.
                    text.usual(cells);
                }
                bytes = &bytes[used..];
                counted += puzzles;
            }
            let mut result = Ok(());
            let used = splitter.split(bytes, usize::MAX, |line| {
                let cells = line.text.unwrap_or_default();
                if text.usual(cells).is_some() {
                    counted += 1;
                    // After a bare puzzle more are likely, so go back to the faster loop above.
                    return cells.len() != CELLS;
                }
                result = text.read(line, batch);
                result.is_ok()
            });
            result?;
            bytes = &bytes[used..];
        }
        Ok(counted)
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.decide(batch)?;
        match self {
            Self::Undecided { .. } => Ok(()),
            Self::Text(splitter, text) => {
                if let Some(line) = splitter.unfinished() {
                    text.read(line, batch)?;
                }
                text.finish(batch)
            }
            Self::Document(document) => document.finish(batch),
        }
    }

    pub(super) fn why_no_puzzle(&self) -> Option<Message> {
        if let Self::Document(document) = self { Some(document.why_no_puzzle()) } else { None }
    }

    pub(super) fn header(&self) -> Option<Arc<str>> {
        if let Self::Text(_, text) = self { text.header.clone() } else { None }
    }

    /// Chooses the parser if that is still open, and feeds it the opening bytes. Comments before a document are
    /// replaced by spaces.
    fn decide(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let Self::Undecided { options, opening } = self else { return Ok(()) };
        let mut opening = std::mem::take(opening);
        *self = match first_two(&opening).and_then(|two| Document::starting_with(two, options)) {
            Some(document) => {
                let comments = comment_bytes(&opening);
                opening[..comments]
                    .iter_mut()
                    .filter(|byte| !byte.is_ascii_whitespace())
                    .for_each(|byte| *byte = b' ');
                Self::Document(document.into())
            }
            None => Self::Text(LineSplitter::default(), Box::new(TextReader::new(options))),
        };
        self.read(&opening, usize::MAX, batch, usize::MAX).map(drop)
    }
}

/// The length in bytes of the empty lines, comments and Markdown fences with which `opening` starts.
fn comment_bytes(opening: &[u8]) -> usize {
    let is_comment = |line: &&[u8]| {
        line.iter().find(|byte| byte.is_ascii_graphic()).is_none_or(|first| b"#/`".contains(first))
    };
    opening.split_inclusive(|byte| b"\n\r".contains(byte)).take_while(is_comment).map(<[u8]>::len).sum()
}

/// The first two printing characters after any comments. A line end right after `[` counts as the second: JSON may
/// have one there, but a puzzle written as a list of numbers does not.
fn first_two(opening: &[u8]) -> Option<[u8; 2]> {
    let opening = &opening[comment_bytes(opening)..];
    let first = opening.iter().position(u8::is_ascii_graphic)?;
    let ends_line = |byte: u8| opening[first] == b'[' && matches!(byte, b'\n' | b'\r');
    let &second = opening[first + 1..].iter().find(|&&byte| byte.is_ascii_graphic() || ends_line(byte))?;
    Some([opening[first], if ends_line(second) { b'\n' } else { second }])
}

#[cfg(test)]
mod tests;
