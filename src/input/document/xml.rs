//! XML, a byte at a time. An element is an object: its attributes are its values, and its text is a value of its
//! parent.

use super::collector::Collector;
use crate::input::Refusal;
use crate::input::batch::Batch;
use crate::input::parse::lines::decode;

#[derive(Default)]
pub(super) struct XmlScanner {
    in_tag: bool,
    quote: Option<u8>,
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
        let ends_tag = || match () {
            () if token.starts_with(b"!--") => token.ends_with(b"--"),
            () if token.starts_with(b"![CDATA[") => token.ends_with(b"]]"),
            () => self.quote.is_none(),
        };
        match byte {
            b'<' if !self.in_tag => {
                self.in_tag = true;
                if !token.trim_ascii().is_empty() {
                    self.text = unescape(decode(token).trim());
                }
                token.clear();
            }
            b'>' if self.in_tag && ends_tag() => {
                (self.in_tag, self.quote) = (false, None);
                self.read_tag(&decode(token), collector, batch)?;
                token.clear();
            }
            _ => {
                if self.in_tag && matches!(byte, b'"' | b'\'') && self.quote.is_none_or(|quote| quote == byte)
                {
                    self.quote = self.quote.xor(Some(byte));
                }
                token.push(byte);
            }
        }
        Ok(())
    }

    fn read_tag(&mut self, tag: &str, collector: &mut Collector, batch: &mut Batch) -> Result<(), Refusal> {
        if let Some(data) = tag.strip_prefix("![CDATA[") {
            data.trim_end_matches(']').trim().clone_into(&mut self.text);
        }
        if tag.starts_with(['!', '?']) {
            return Ok(());
        }
        let text = std::mem::take(&mut self.text);
        if let Some(name) = tag.strip_prefix('/') {
            return collector.close_element(name.trim(), &text, batch);
        }
        let (name, mut attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        collector.key(name);
        collector.open(false)?;
        while let Some((key, rest)) = attributes.split_once('=') {
            let mut rest = rest.trim_start().chars();
            let Some((value, rest)) = rest.next().and_then(|quote| rest.as_str().split_once(quote)) else {
                break;
            };
            collector.key(key.trim());
            collector.value(Some(&unescape(value)), batch)?;
            attributes = rest;
        }
        if tag.ends_with('/') { collector.close(batch) } else { Ok(()) }
    }
}

fn unescape(text: &str) -> String {
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&#10;", "\n"), ("&amp;", "&")];
    let present = entities.into_iter().filter(|_| text.contains('&'));
    present.fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character))
}
