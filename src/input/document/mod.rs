//! Puzzles in JSON, JSON Lines and XML, read as a stream so that a document may be one huge line.
//!
//! Both syntaxes come down to the same events, from which a [`Collector`] makes records. Neither is validated:
//! damage costs the record that it hits, and reading goes on.

mod collector;
mod json;
mod xml;

use super::batch::Batch;
use super::parse::cause::Cause;
use super::parse::lines::MAX_LINE_BYTES;
use super::{ReadOptions, Refusal};
use collector::Collector;
use json::JsonScanner;
use xml::XmlScanner;

pub(super) struct Document {
    scanner: JsonOrXml,
    collector: Collector,
    /// The string, word or text that is being read.
    token: Vec<u8>,
    after_cr: bool,
}

enum JsonOrXml {
    Json(JsonScanner),
    Xml(XmlScanner),
}

impl Document {
    /// The document that starts with these two printing characters, if they start one.
    pub(super) fn starting_with(opening: [u8; 2], options: &ReadOptions) -> Option<Self> {
        let scanner = match opening {
            [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z'] => JsonOrXml::Xml(XmlScanner::default()),
            [b'{', b'"'] | [b'[', b'{' | b'[' | b'"' | b'\n'] => JsonOrXml::Json(JsonScanner::default()),
            _ => return None,
        };
        Some(Self { scanner, collector: Collector::new(options), token: Vec::new(), after_cr: false })
    }

    pub(super) fn read(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
        let Self { scanner, collector, token, after_cr } = self;
        for &byte in bytes {
            match scanner {
                JsonOrXml::Json(state) => state.step(byte, token, collector, batch)?,
                JsonOrXml::Xml(state) => state.step(byte, token, collector, batch)?,
            }
            collector.line += u64::from(byte == b'\r' || (byte == b'\n' && !*after_cr));
            *after_cr = byte == b'\r';
            if token.len() > MAX_LINE_BYTES {
                let line = collector.line;
                return Err(format!("line {line}: a value is longer than {MAX_LINE_BYTES} bytes").into());
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.collector.abandon(Cause::Unfinished, batch)
    }
}
