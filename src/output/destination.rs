//! Standard output, or a file that appears whole or not at all.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::unnamed_file::{Staged, UnnamedFile, resolved};
use crate::error::{self, Error};

/// Where an output goes. The path `-` converts to standard output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// This process's standard output.
    Stdout,
    /// A file, a pipe or a device.
    File(PathBuf),
}

impl fmt::Display for Destination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => out.write_str("standard output"),
            Self::File(path) => path.display().fmt(out),
        }
    }
}

impl From<PathBuf> for Destination {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdout } else { Self::File(path) }
    }
}

impl Destination {
    /// The file that would be written, with links and relative steps resolved. `None` for standard output.
    pub(crate) fn real_path(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        Some(resolved(path))
    }

    fn error(&self, cause: io::Error) -> Error {
        let name = match self {
            Self::Stdout => "to standard output".into(),
            Self::File(path) => path.display().to_string(),
        };
        error::ErrorKind::Output.because(format!("cannot write {name}: {cause}")).caused_by(cause)
    }
}

/// An open output. A file gets its name only once it is [finished](Self::finish_all), so it appears whole or not at all.
///
/// There is no buffer, so write whole batches.
pub struct Output {
    destination: Destination,
    /// `None` once the reader of a pipe has gone.
    writer: Option<Box<dyn Write + Send>>,
    draft: Option<UnnamedFile>,
}

impl Output {
    /// This process's standard output.
    pub fn stdout() -> Self {
        Self { destination: Destination::Stdout, writer: Some(Box::new(io::stdout())), draft: None }
    }

    /// Starts the output. An earlier file of that name stays as it is for now.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn open(destination: &Destination) -> Result<Self, Error> {
        let Some(path) = destination.real_path() else { return Ok(Self::stdout()) };
        let (file, draft) = create(path).map_err(|cause| destination.error(cause))?;
        Ok(Self { destination: destination.clone(), writer: Some(Box::new(file)), draft })
    }

    /// Appends bytes. If the reader of a pipe has gone, they are dropped, which [`is_closed`](Self::is_closed) then tells.
    ///
    /// # Errors
    ///
    /// The disk is full.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(|writer| writer.write_all(bytes))
    }

    /// Writes a stored format piece by piece, since its text can be large.
    pub(crate) fn write_json(&mut self, stored: &impl Serialize) -> Result<(), Error> {
        self.write_with(|writer| {
            let mut writer = BufWriter::with_capacity(1 << 16, writer);
            serde_json::to_writer_pretty(&mut writer, stored)?;
            writer.write_all(b"\n").and_then(|()| writer.flush())
        })
    }

    fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match write(writer).and_then(|()| writer.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.writer = None,
            result => result.map_err(|cause| self.destination.error(cause))?,
        }
        Ok(())
    }

    /// Whether it is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        self.writer.is_none()
    }

    /// Gives the files their final names. None replaces an earlier one until all are complete.
    ///
    /// # Errors
    ///
    /// The disk is full, or a file cannot be renamed.
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> Result<(), Error> {
        Self::stage_all(outputs.into_iter().map(Ok))?.publish()
    }

    /// Completes and closes each output before the next is opened, and leaves the earlier files as they are.
    pub(crate) fn stage_all(
        outputs: impl Iterator<Item = Result<Self, Error>>,
    ) -> Result<StagedFiles, Error> {
        let mut complete = Vec::new();
        for output in outputs {
            let Self { destination, draft, .. } = output?;
            if let Some(draft) = draft {
                complete.push((draft.stage().map_err(|cause| destination.error(cause))?, destination));
            }
        }
        Ok(StagedFiles(complete))
    }
}

/// Complete files under temporary names. Dropped, they are removed.
pub(crate) struct StagedFiles(Vec<(Staged, Destination)>);

impl StagedFiles {
    pub(crate) fn publish(self) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|(file, to)| file.publish().map_err(|cause| to.error(cause)))
    }
}

/// Opens a draft of `path`, or `path` itself if it is a pipe or device, which must not be replaced.
fn create(path: PathBuf) -> io::Result<(File, Option<UnnamedFile>)> {
    let earlier = match fs::metadata(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    if let Some(metadata) = &earlier {
        // Also refuses a directory, and a write-protected file that renaming would replace regardless.
        let file = File::options().write(true).open(&path)?;
        if !metadata.is_file() {
            return Ok((file, None));
        }
    }
    let (draft, file) = UnnamedFile::create(path, earlier.map(|metadata| metadata.permissions()))?;
    Ok((file, Some(draft)))
}
