//! The text of a kept value.

use std::borrow::Cow;

use super::error::{Refusal, at_line};
use super::options::ReadOptions;

/// The value of the kept column at `place` as text. It must decode cleanly, unless it is only an answer to score.
#[inline]
pub(super) fn kept_text<'a>(
    bytes: Cow<'a, [u8]>,
    line: u64,
    place: usize,
    options: &ReadOptions,
) -> Result<Cow<'a, str>, Refusal> {
    let text = match bytes {
        Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
        Cow::Owned(bytes) => match String::from_utf8(bytes) {
            Ok(text) => return check_kept(text.into(), true, line, place, options),
            Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned().into(),
        },
    };
    let is_utf8 = matches!(text, Cow::Borrowed(_));
    check_kept(text, is_utf8, line, place, options)
}

#[inline]
pub(super) fn check_kept<'a>(
    text: Cow<'a, str>,
    is_utf8: bool,
    line: u64,
    place: usize,
    options: &ReadOptions,
) -> Result<Cow<'a, str>, Refusal> {
    // A decoder puts this character for bytes that its encoding does not have.
    let is_sound = is_utf8 && (options.encoding.is_none() || !text.contains(char::REPLACEMENT_CHARACTER));
    if is_sound || (options.is_answer_only && options.answer_place() == Some(place)) {
        return Ok(text);
    }
    let encoding = options.encoding.map_or("UTF-8", |it| it.0.name());
    let fault =
        format!("the value of {:?} is not {encoding}; name the file's encoding, as in ", options.keep[place]);
    Err(at_line(line, fault)
        .choice("encoding", if options.encoding.is_some() { "macintosh" } else { "windows-1252" }))
}
