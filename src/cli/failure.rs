//! How a command ends.

use ninefold::{Error, ErrorKind, Message};

/// The exit statuses.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Done = 0,
    NeedsAttention = 1,
    NotDone = 2,
    NoVerdict = 3,
    /// As a shell reports an end by Ctrl-C.
    Interrupted = 130,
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
    Error::new(ErrorKind::Request, message)
}
