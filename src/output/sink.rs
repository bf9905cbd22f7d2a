//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Where the user wants an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Stdout,
    File(PathBuf),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {name}: {cause}")]
pub(crate) struct OutputError {
    name: String,
    cause: io::Error,
}

impl Destination {
    /// The file that would be written, with links and relative steps resolved. `None` for standard output.
    pub(crate) fn real_path(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        let in_real_directory = || Some(directory_of(path).canonicalize().ok()?.join(path.file_name()?));
        Some(path.canonicalize().ok().or_else(in_real_directory).unwrap_or_else(|| path.clone()))
    }

    fn error(&self, cause: io::Error) -> OutputError {
        let name = match self {
            Self::Stdout => "to standard output".into(),
            Self::File(path) => path.display().to_string(),
        };
        OutputError { name, cause }
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An open output. It has no buffer: callers write whole batches. Dropped unfinished, it leaves no file.
pub(crate) struct Sink {
    destination: Destination,
    /// `None` once the reader of a pipe has gone.
    writer: Option<Box<dyn Write>>,
    /// The temporary file and the name that it takes when complete.
    draft: Option<(TempPath, PathBuf)>,
}

impl Sink {
    pub(crate) fn stdout() -> Self {
        Self { destination: Destination::Stdout, writer: Some(Box::new(io::stdout())), draft: None }
    }

    pub(crate) fn open(destination: &Destination) -> Result<Self, OutputError> {
        let Some(path) = destination.real_path() else { return Ok(Self::stdout()) };
        let (file, draft) = create(&path).map_err(|cause| destination.error(cause))?;
        let draft = draft.map(|draft| (draft, path));
        Ok(Self { destination: destination.clone(), writer: Some(Box::new(file)), draft })
    }

    /// A closed pipe is no error: the bytes are dropped, and [`Sink::is_closed`] tells.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match writer.write_all(bytes).and_then(|()| writer.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.writer = None,
            result => result.map_err(|cause| self.destination.error(cause))?,
        }
        Ok(())
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.writer.is_none()
    }

    /// Gives a file its final name.
    pub(crate) fn finish(self) -> Result<(), OutputError> {
        drop(self.writer);
        let Some((draft, path)) = self.draft else { return Ok(()) };
        draft.persist(path).map_err(|failure| self.destination.error(failure.error))
    }
}

/// Opens a temporary file beside `path`, or `path` itself if it is a pipe or device, which must not be replaced.
fn create(path: &Path) -> io::Result<(File, Option<TempPath>)> {
    let earlier = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    if let Some(metadata) = &earlier {
        // Also refuses a directory, and a write-protected file that renaming would replace regardless.
        let file = File::options().write(true).open(path)?;
        if !metadata.is_file() {
            return Ok((file, None));
        }
    }
    let mut builder = tempfile::Builder::new();
    let draft =
        builder.prefix(".ninefold-").suffix(".tmp").make_in(directory_of(path), |it| File::create_new(it))?;
    if let Some(metadata) = earlier {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    let (file, draft) = draft.into_parts();
    Ok((file, Some(draft)))
}
