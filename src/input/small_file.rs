//! Files that are read whole, such as an ordering, a pattern, a report or a baseline.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;

use super::location::{Input, spoken_name};

use crate::error::{Error, ErrorKind};

/// How much of a file is enough to tell that it is of the wrong kind.
const HEAD_BYTES: u64 = 64 << 10;

/// The text of an input. Beyond `limit` bytes it is refused as too long to be `what`, such as "one pattern".
pub(crate) fn read_small_file(input: &Input, limit: u64, what: &str) -> Result<String, Error> {
    read_text(input, limit, what, |_| true)
}

/// Like [`read_small_file`], for JSON. If the head of the file is already invalid, only the head is returned, and the
/// caller's parser then reports the error.
pub(crate) fn read_json_file(input: &Input, limit: u64, what: &str) -> Result<String, Error> {
    let may_be_json =
        |head: &[u8]| serde_json::from_slice::<IgnoredAny>(head).err().is_none_or(|it| it.is_eof());
    read_text(input, limit, what, may_be_json)
}

fn read_text(
    input: &Input,
    limit: u64,
    what: &str,
    is_promising: fn(&[u8]) -> bool,
) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| {
        let mut text = DecodeReaderBytesBuilder::new().strip_bom(true).build(from).take(limit + 1);
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        // Judge the head only up to its last comma or line end, since a cut within a number or a word would look like
        // an error.
        let end = bytes.iter().rposition(|byte| b",\n".contains(byte)).unwrap_or(0);
        if is_promising(&bytes[..end]) {
            text.read_to_end(&mut bytes)?;
        }
        Ok(bytes.len())
    };
    let length = match input {
        Input::Stdin => read(&mut io::stdin()),
        Input::Bytes(_, bytes) => read(&mut &bytes[..]),
        Input::File(path) => File::open(path).and_then(|mut file| read(&mut file)),
    };
    if length.map_err(|cause| input.unreadable(cause))? as u64 > limit {
        return Err(
            ErrorKind::Input.because(format!("{} is too long to be {what}", spoken_name(&input.name())))
        );
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
