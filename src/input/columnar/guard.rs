//! The readers of Parquet and Arrow may panic on a damaged file. This reports such a panic as an error of the file.

use crate::input::error::Refusal;
use crate::input::panics::catch_panic;
use crate::input::source::Container;

/// Why a Parquet, Arrow or NumPy file cannot be read.
pub(super) enum ReadFailure {
    /// The file is damaged. The text is mostly the error of the library that read it.
    Damage(String),
    /// The file is sound, but does not hold what was asked for.
    Refusal(Refusal),
}

impl<E: std::error::Error> From<E> for ReadFailure {
    fn from(error: E) -> Self {
        Self::Damage(error.to_string())
    }
}

impl From<Refusal> for ReadFailure {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}

/// Runs `read`, and words any error or panic of the file's reader as damage to the file.
pub(super) fn guarded<T>(
    container: Container,
    read: impl FnOnce() -> Result<T, ReadFailure>,
) -> Result<T, Refusal> {
    let cause = match catch_panic(read) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(ReadFailure::Refusal(refusal))) => return Err(refusal),
        Ok(Err(ReadFailure::Damage(cause))) => cause,
        Err(_) => "its parts do not fit together".into(),
    };
    let name = container.name();
    Err(format!("the {name} file is damaged or cut short ({cause}); download or write it again").into())
}
