//! Scales and languages, each by a built-in name or from a file.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::input::{Input, read_small_file};
use crate::language::Language;
use crate::schema::Scale;
use crate::solver::Technique;

struct FileKind {
    holds: &'static str,
    syntax: &'static str,
    most_bytes: u64,
}

const SCALE: FileKind = FileKind { holds: "a scale", syntax: "TOML", most_bytes: 1 << 16 };
const LANGUAGE: FileKind = FileKind { holds: "a language", syntax: "Fluent", most_bytes: 1 << 18 };

impl Scale {
    /// The built-in scale of this name, or else the one in this file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`from_toml`](Self::from_toml) refuses it.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(name_or_path, &[])
    }

    /// The same for a file that may name these [rules](crate::rules).
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_with(name_or_path: impl AsRef<Path>, rules: &[Technique]) -> Result<Self, Error> {
        SCALE.open(name_or_path.as_ref(), |name, text| Self::from_toml_with(name, text, rules))
    }
}

impl Language {
    /// The built-in language with this code, or else the one in this file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`from_fluent`](Self::from_fluent) refuses it.
    pub fn open(code_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        LANGUAGE.open(code_or_path.as_ref(), Self::from_fluent)
    }
}

impl FileKind {
    /// `parse` takes a file's name and its text.
    fn open<T: FromStr<Err = Error>>(
        &self,
        path: &Path,
        parse: impl Fn(&str, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let name = path.display().to_string();
        match name.parse() {
            Ok(built_in) => Ok(built_in),
            Err(unknown) if !path.exists() && !name.contains(['.', '/']) => {
                Err(ErrorKind::Request.because(format!("{unknown}, or a {} file", self.syntax)))
            }
            Err(_) => parse(&name, &read_small_file(&Input::File(path.into()), self.most_bytes, self.holds)?),
        }
    }
}
