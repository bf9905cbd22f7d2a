//! Gives up on a line that never ends, which could take minutes to skip.

use std::io;

use super::decode::refusal;

const LIMIT_MIB: usize = 64;

#[derive(Default)]
pub(super) struct EndlessLineGuard {
    /// The first printing ASCII character of the input.
    opening: Option<u8>,
    line_bytes: usize,
}

impl EndlessLineGuard {
    pub(super) fn note(&mut self, bytes: &[u8]) {
        self.opening = self.opening.or_else(|| bytes.iter().copied().find(u8::is_ascii_graphic));
        self.line_bytes = match memchr::memrchr2(b'\n', b'\r', bytes) {
            Some(end) => bytes.len() - end - 1,
            None => self.line_bytes.saturating_add(bytes.len()),
        };
    }

    pub(super) fn check(&self) -> io::Result<()> {
        // JSON and XML need no line breaks.
        if self.line_bytes <= LIMIT_MIB << 20 || matches!(self.opening, Some(b'[' | b'{' | b'<')) {
            return Ok(());
        }
        Err(refusal(format!("it has a line of over {LIMIT_MIB} MiB; put each puzzle on a line of its own")))
    }
}
