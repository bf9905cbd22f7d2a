//! Puzzles in JSON, JSON Lines and XML, read as a stream so that a document may be one huge line.
//!
//! Both syntaxes come down to the same events, from which a [`Collector`] makes records. Neither is validated:
//! damage costs the record that it hits, and reading goes on.

mod collector;
mod json;
mod xml;

use super::batch::Batch;
use super::cause::Cause;
use super::lines::MAX_LINE_BYTES;
use super::{ReadOptions, Refusal};
use collector::Collector;

pub(super) struct Document {
    syntax: Syntax,
    collector: Collector,
    /// The string, word or text that is being read.
    token: Vec<u8>,
    after_cr: bool,
}

enum Syntax {
    Json(json::State),
    Xml(xml::State),
}

impl Document {
    /// The document that starts with these two printing characters, if they start one.
    pub(super) fn starting_with(opening: [u8; 2], options: &ReadOptions) -> Option<Self> {
        let syntax = match opening {
            [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z'] => Syntax::Xml(xml::State::default()),
            [b'{', b'"'] | [b'[', b'{' | b'[' | b'"' | b'\n'] => Syntax::Json(json::State::default()),
            _ => return None,
        };
        Some(Self { syntax, collector: Collector::new(options), token: Vec::new(), after_cr: false })
    }

    pub(super) fn read(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
        let Self { syntax, collector, token, after_cr } = self;
        for &byte in bytes {
            match syntax {
                Syntax::Json(state) => state.step(byte, token, collector, batch)?,
                Syntax::Xml(state) => state.step(byte, token, collector, batch)?,
            }
            collector.line += u64::from(byte == b'\r' || (byte == b'\n' && !*after_cr));
            *after_cr = byte == b'\r';
            if token.len() > MAX_LINE_BYTES {
                return Err(format!(
                    "line {}: a value is longer than {MAX_LINE_BYTES} bytes",
                    collector.line
                ));
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.collector.abandon(Cause::Unfinished, batch)
    }
}
