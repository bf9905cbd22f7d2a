//! The errors that end the reading of a list.

use std::io;

use super::location::{Input, spoken_name};
use crate::error::{Error, ErrorKind, Message};

/// Why the rest of an input cannot be read. The message does not name the input: [`InputError`] adds that.
pub(super) type Refusal = Message;

/// An error that ends the run. A malformed line is not one: it becomes a record, and the run goes on.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum InputError {
    Unreadable { name: String, cause: io::Error },
    Refused { name: String, refusal: Refusal },
    NoPuzzle { name: String, reason: Message },
}

impl InputError {
    fn message(&self) -> Message {
        let cannot_read = |name| Message::from(format!("cannot read {}: ", spoken_name(name)));
        match self {
            Self::Unreadable { name, cause } => cannot_read(name).and(cause.to_string()),
            Self::Refused { name, refusal } => cannot_read(name).and(refusal.clone()),
            Self::NoPuzzle { name, reason } => {
                Message::from(format!("{} holds no puzzle: ", spoken_name(name))).and(reason.clone())
            }
        }
    }
}

impl From<InputError> for Error {
    fn from(fault: InputError) -> Self {
        let error = Self::new(ErrorKind::Input, fault.message());
        match fault {
            InputError::Unreadable { cause, .. } => error.caused_by(cause),
            InputError::Refused { .. } | InputError::NoPuzzle { .. } => error,
        }
    }
}

impl Input {
    pub(super) fn unreadable(&self, cause: io::Error) -> InputError {
        InputError::Unreadable { name: self.name(), cause }
    }

    pub(super) fn refused(&self, refusal: Refusal) -> InputError {
        InputError::Refused { name: self.name(), refusal }
    }
}
