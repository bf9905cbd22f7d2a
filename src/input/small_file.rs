//! Files that are read whole, such as an ordering, a pattern, a report or a baseline.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Input, spoken_name};
use crate::error::{Error, ErrorKind};

/// The text of an input in UTF-8 or UTF-16, which is refused as too long for `what` beyond `limit` bytes.
pub(crate) fn read_small_file(input: &Input, limit: u64, what: &str) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| {
        DecodeReaderBytesBuilder::new().strip_bom(true).build(from).take(limit + 1).read_to_end(&mut bytes)
    };
    let length = match input {
        Input::Stdin => read(&mut io::stdin()),
        Input::File(path) => File::open(path).and_then(|mut file| read(&mut file)),
    };
    if length.map_err(|cause| input.unreadable(cause))? as u64 > limit {
        return Err(
            ErrorKind::Input.because(format!("{} is too long to be {what}", spoken_name(&input.name())))
        );
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
