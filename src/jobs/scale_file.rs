//! A scale in a file.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::input::{Input, read_small_file};
use crate::schema::Scale;

const LARGEST_FILE: u64 = 1 << 16;

impl Scale {
    /// The built-in scale of this name, or else the one in this file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`from_toml`](Self::from_toml) refuses it.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name_or_path.as_ref();
        let name = path.display().to_string();
        match name.parse::<Self>() {
            Ok(built_in) => Ok(built_in),
            Err(unknown) if !path.exists() && !name.contains(['.', '/']) => {
                Err(ErrorKind::Request.because(format!("{unknown}, or a TOML file")))
            }
            Err(_) => {
                Self::from_toml(&name, &read_small_file(&Input::File(path.into()), LARGEST_FILE, "a scale")?)
            }
        }
    }
}
