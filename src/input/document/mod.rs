//! Puzzles in JSON, JSON Lines and XML, read as a stream so that a document may be one huge line.
//!
//! A scanner turns either syntax into the same events: open, key, value and close. From those a [`Collector`] finds
//! the puzzles, and its recorder turns them into records. The syntax is not validated: damage spoils only the record
//! that it is in, and reading goes on.

mod collector;
mod found;
mod json;
mod node;
mod records;
mod xml;

use super::batch::Batch;
use super::error::Refusal;
use super::options::ReadOptions;
use super::parse::lines::MAX_LINE_BYTES;
use crate::error::Message;
use collector::Collector;
use json::JsonScanner;
use xml::XmlScanner;

/// The longest row of JSON Lines that can be passed on whole.
const MAX_ROW_BYTES: usize = 16 << 20;

pub(super) struct Document {
    scanner: JsonOrXml,
    collector: Collector,
    /// The string, word or text that is being read.
    token: Vec<u8>,
    previous: u8,
}

enum JsonOrXml {
    Json(JsonScanner),
    Xml(XmlScanner),
}

impl Document {
    /// A parser for the document that starts with these two printing characters, or `None` if they start neither JSON
    /// nor XML.
    pub(super) fn starting_with(opening: [u8; 2], options: &ReadOptions) -> Option<Self> {
        let scanner = match opening {
            [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z'] => JsonOrXml::Xml(XmlScanner::default()),
            [b'{', b'"'] | [b'[', b'{' | b'[' | b'"' | b'\n'] => JsonOrXml::Json(JsonScanner::default()),
            _ => return None,
        };
        Some(Self { scanner, collector: Collector::new(options), token: Vec::new(), previous: b'\n' })
    }

    pub(super) fn read(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
        let Self { scanner, collector, token, previous } = self;
        for &byte in bytes {
            let is_between_rows = collector.recorder.row_text.is_some() && collector.is_between_rows();
            if let Some(row) = &mut collector.recorder.row_text {
                if is_between_rows && token.is_empty() {
                    row.clear();
                }
                row.push(byte);
                if row.len() > MAX_ROW_BYTES || matches!(scanner, JsonOrXml::Xml(_)) {
                    return Err(collector.recorder.not_json_lines(collector.line));
                }
            }
            let starts_line = matches!(*previous, b'\n' | b'\r');
            match scanner {
                JsonOrXml::Json(state) => state.step((byte, starts_line), token, collector, batch)?,
                JsonOrXml::Xml(state) => state.step(byte, token, collector, batch)?,
            }
            collector.line += u64::from(byte == b'\r' || (byte == b'\n' && *previous != b'\r'));
            *previous = byte;
            if token.len() > MAX_LINE_BYTES {
                return Err(collector.too_long());
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.collector.abandon(batch).and_then(|()| self.collector.recorder.finish())
    }

    pub(super) fn why_no_puzzle(&self) -> Message {
        self.collector.recorder.why_no_puzzle()
    }
}
