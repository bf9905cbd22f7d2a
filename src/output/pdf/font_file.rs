//! The user's own font.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::fonts::Fonts;
use crate::error::{Error, ErrorKind};

const LARGEST_FONT: u64 = 1 << 27;

/// Its name and its bytes, if there is one.
pub(crate) struct FontFile(Option<(PathBuf, Vec<u8>)>);

impl FontFile {
    pub(crate) fn read(path: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self(None)) };
        let mut data = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST_FONT).read_to_end(&mut data));
        read.map_err(|cause| ErrorKind::Input.because(format!("cannot read {}: {cause}", path.display())))?;
        Ok(Self(Some((path.into(), data))))
    }

    /// It together with the built-in ones.
    pub(crate) fn fonts(&self) -> Result<Fonts<'_>, Error> {
        Fonts::new(self.0.as_ref().map(|(_, data)| &data[..])).ok_or_else(|| self.damaged())
    }

    pub(super) fn damaged(&self) -> Error {
        let name = self.0.as_ref().map(|(path, _)| path.display().to_string()).unwrap_or_default();
        ErrorKind::Request.because(format!("{name} is no TrueType or OpenType font that can be embedded"))
    }
}
