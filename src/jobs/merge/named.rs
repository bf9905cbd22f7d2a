//! Reports with their names, and the errors that name them.

use crate::error::{Error, ErrorKind, Message};
use crate::schema::Report;

/// A report, and its name for messages.
pub(super) type Named = (String, Report);

pub(super) fn mismatch(message: impl Into<Message>) -> Error {
    ErrorKind::Mismatch.because(message)
}

pub(super) fn damaged(name: &str, why: impl std::fmt::Display) -> Error {
    ErrorKind::Input.because(format!("{name} is damaged: {why}"))
}
