//! JSON, a byte at a time.

use super::collector::Collector;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::parse::lines::decode;

#[derive(Clone, Copy, Default)]
pub(super) enum JsonScanner {
    #[default]
    Outside,
    InString,
    AfterBackslash,
}

impl JsonScanner {
    #[inline]
    pub(super) fn step(
        &mut self,
        (byte, starts_line): (u8, bool),
        token: &mut Vec<u8>,
        collector: &mut Collector,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        match (*self, byte) {
            (Self::InString | Self::AfterBackslash, b'\n' | b'\r') => {
                *self = Self::Outside;
                token.clear();
                collector.break_off(batch)?;
            }
            (Self::InString, b'"') => {
                *self = Self::Outside;
                let text = decode(token);
                let unescaped =
                    text.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{text}\"")));
                collector
                    .string(unescaped.as_ref().and_then(|it| it.as_deref().ok()).unwrap_or(&text), batch)?;
                token.clear();
            }
            (Self::InString, b'\\') => {
                *self = Self::AfterBackslash;
                token.push(byte);
            }
            (Self::InString | Self::AfterBackslash, _) => {
                *self = Self::InString;
                token.push(byte);
            }
            (Self::Outside, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'+' | b'-') => token.push(byte),
            (Self::Outside, _) => {
                if !token.is_empty() {
                    let word = decode(token);
                    collector.value((word != "null").then_some(&word), batch)?;
                    token.clear();
                }
                match byte {
                    b'"' => *self = Self::InString,
                    b'{' => collector.open_object(starts_line, batch)?,
                    b'[' => collector.open(true)?,
                    b'}' | b']' => collector.close(batch)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
