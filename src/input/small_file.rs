//! Files that are read whole, such as an ordering, a pattern or a baseline.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a file in UTF-8 or UTF-16, which is refused as too long for `what` beyond `limit` bytes.
pub(crate) fn read_small_file(path: &Path, limit: u64, what: &str) -> Result<String, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let decoded = |file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    File::open(path)
        .and_then(|file| decoded(file).take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read {name}: {cause}"))?;
    if bytes.len() as u64 > limit {
        return Err(format!("{name} is too long to be {what}"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
