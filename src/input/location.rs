//! Where an input is: in a file, on standard input, or in memory.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// What to read. The path `-` converts to standard input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// This process's standard input.
    Stdin,
    /// A file, a pipe or a device.
    File(PathBuf),
    /// The name and the contents of a file that is in memory, such as an upload.
    Bytes(String, Arc<[u8]>),
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(spoken_name(&self.name()))
    }
}

impl Input {
    /// The name in records and reports: the path as given, or `-`.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "-".into(),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Bytes(name, _) => name.clone(),
        }
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }
}

/// A record's `file` as messages give it: `-` is spelled out as standard input.
pub fn spoken_name(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}
