//! XML, a tag at a time. An element is an object: its attributes are its values, and its text is a value of its
//! parent.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::{BytesStart, Event};

use super::collector::Collector;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::parse::lines::{MAX_LINE_BYTES, decode};

/// A tag is parsed again at each `>` in it, until it is complete. This bounds the number of those tries.
const MAX_TRIES: usize = 1000;

#[derive(Default)]
pub(super) struct XmlScanner {
    is_in_markup: bool,
    /// What the open comment or character data must end with.
    awaited: &'static [u8],
    tries: usize,
    /// The text since the last tag.
    text: String,
}

impl XmlScanner {
    #[inline]
    pub(super) fn step(
        &mut self,
        byte: u8,
        token: &mut Vec<u8>,
        collector: &mut Collector,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        token.push(byte);
        self.is_in_markup |= byte == b'<';
        if byte != b'>' || !self.is_in_markup || !token.ends_with(self.awaited) {
            return Ok(());
        }
        if self.read(&decode(token), collector, batch)? {
            self.is_in_markup = false;
            self.awaited = b"";
            self.tries = 0;
            token.clear();
        }
        if self.tries > MAX_TRIES {
            return Err(format!("line {}: a tag does not end; a quote may be missing", collector.line).into());
        }
        if self.text.len() > MAX_LINE_BYTES {
            return Err(collector.too_long());
        }
        Ok(())
    }

    /// Handles `piece`, which is some text and then markup up to a `>`. Returns false if the markup continues past
    /// that `>`.
    fn read(&mut self, piece: &str, collector: &mut Collector, batch: &mut Batch) -> Result<bool, Refusal> {
        let (text, markup) = piece.split_at(piece.find('<').unwrap_or_default());
        let mut reader = Reader::from_str(markup);
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event();
        if let Err(Error::Syntax(fault)) = &event
            && *fault != SyntaxError::InvalidBangMarkup
        {
            self.tries += 1;
            self.awaited = match fault {
                SyntaxError::UnclosedComment if markup.starts_with("<!--") => b"-->",
                SyntaxError::UnclosedCData if markup.starts_with("<![CDATA[") => b"]]>",
                SyntaxError::UnclosedComment | SyntaxError::UnclosedCData => return Ok(true),
                _ => b"",
            };
            return Ok(false);
        }
        self.text += &unescaped(text);
        match event {
            Ok(Event::Start(tag)) => self.open(&tag, collector, batch)?,
            Ok(Event::Empty(tag)) => {
                self.open(&tag, collector, batch).and_then(|()| collector.close(batch))?
            }
            Ok(Event::End(tag)) => {
                collector.close_element(tag.name().0, std::mem::take(&mut self.text).trim(), batch)?;
            }
            Ok(Event::CData(data)) => self.text += &data,
            _ => {}
        }
        Ok(true)
    }

    fn open(
        &mut self,
        tag: &BytesStart,
        collector: &mut Collector,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        let before = std::mem::take(&mut self.text);
        if !before.trim().is_empty() && !collector.is_between_rows() {
            collector.key("#text");
            collector.value(Some(before.trim()), batch)?;
        }
        collector.key(tag.name().0);
        collector.open(false)?;
        for attribute in tag.html_attributes().with_checks(false).flatten() {
            collector.key(attribute.key.0);
            collector.value(Some(&unescaped(&attribute.value)), batch)?;
        }
        Ok(())
    }
}

/// Replaces the entities in `text`. Text with a bare `&` or an unknown entity stays as it is.
fn unescaped(text: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(text).unwrap_or(text.into())
}
