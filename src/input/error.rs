//! The errors that end the reading of a list. A malformed line is none: it becomes a record, and the run goes on.

use std::io;

use super::location::Input;
use crate::error::{Error, ErrorKind, Message};

/// Why the rest of an input cannot be read. The message does not name the input: [`Input::refused`] adds that.
pub(super) type Refusal = Message;

/// A refusal on its way through `io::Read`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Refused(Refusal);

pub(super) fn refusal_in_io(refusal: impl Into<Refusal>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, Refused(refusal.into()))
}

pub(super) fn at_line(line: u64, fault: impl Into<Refusal>) -> Refusal {
    Refusal::from(format!("line {line}: ")).and(fault)
}

impl Input {
    pub(super) fn unreadable(&self, cause: io::Error) -> Error {
        match cause.downcast() {
            Ok(Refused(refusal)) => self.refused(refusal),
            Err(cause) => self.refused(cause.to_string().into()).caused_by(cause),
        }
    }

    pub(super) fn refused(&self, refusal: Refusal) -> Error {
        ErrorKind::Input.because(Message::from(format!("cannot read {self}: ")).and(refusal))
    }
}
