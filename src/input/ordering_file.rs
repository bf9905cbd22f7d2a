//! An ordering in a file.

use std::path::Path;

use super::location::Input;
use super::small_file::read_small_file;
use crate::error::{Error, ErrorKind};
use crate::solver::{Ordering, Technique};

const LARGEST_FILE: u64 = 1 << 20;

impl Ordering {
    /// The ordering in a file. Commas or line ends part the names, and `#` starts a comment.
    ///
    /// # Errors
    ///
    /// The file cannot be read, has an unknown name, or names no technique.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(path, &[])
    }

    /// The same for a file that may name these [rules](crate::rules).
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_with(path: impl AsRef<Path>, rules: &[Technique]) -> Result<Self, Error> {
        let input = Input::File(path.as_ref().into());
        let text = read_small_file(&input, LARGEST_FILE, "a list of techniques")?.replace("\r\n", "\n");
        let mut ordering: Option<Self> = None;
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            let names = text.split('#').next().unwrap_or_default().split(',');
            for name in
                names.map(|name| name.trim_start_matches('\u{feff}').trim()).filter(|it| !it.is_empty())
            {
                // Parsing all names so far puts a clash with an earlier one on the right line.
                let list = ordering.map_or_else(|| name.to_owned(), |before| format!("{before},{name}"));
                let refusal = |error| ErrorKind::Request.because(format!("{input}, line {line}: {error}"));
                ordering = Some(Self::parse_with(&list, rules).map_err(refusal)?);
            }
        }
        ordering.ok_or_else(|| ErrorKind::Request.because(format!("{input} names no technique")))
    }
}
