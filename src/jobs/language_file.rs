//! A language in a file.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::input::{Input, read_small_file};
use crate::language::Language;

const LARGEST_FILE: u64 = 1 << 18;

impl Language {
    /// The built-in language with this code, or else the one in this file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`from_fluent`](Self::from_fluent) refuses it.
    pub fn open(code_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = code_or_path.as_ref();
        let name = path.display().to_string();
        match name.parse::<Self>() {
            Ok(built_in) => Ok(built_in),
            Err(unknown) if !path.exists() && !name.contains(['.', '/']) => {
                Err(ErrorKind::Request.because(format!("{unknown}, or a Fluent file")))
            }
            Err(_) => Self::from_fluent(
                &name,
                &read_small_file(&Input::File(path.into()), LARGEST_FILE, "a language")?,
            ),
        }
    }
}
