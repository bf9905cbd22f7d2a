//! How a command ends.

use crate::error::{Error, ErrorKind, Message};

/// The exit statuses.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Done = 0,
    NeedsAttention = 1,
    NotDone = 2,
    NoVerdict = 3,
}

/// Why a command could not do its work.
pub(super) enum Failure {
    /// It would wait for puzzles to be typed. It prints its help instead.
    NoInput,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// Arguments that clap lets through, but that cannot be carried out.
pub(super) fn usage(message: impl Into<Message>) -> Error {
    ErrorKind::Request.because(message)
}

/// The message with its options as flags.
pub(super) fn with_flags(message: &Message) -> String {
    message.spelled(|name, value| {
        let flag = format!("--{}", name.replace('_', "-"));
        value.map(|value| format!("{flag} {value}")).unwrap_or(flag)
    })
}
