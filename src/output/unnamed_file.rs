//! A file that has no name until it is complete, so that even a killed run leaves nothing behind.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

pub(super) struct UnnamedFile {
    file: File,
    path: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
}

/// A complete file under a temporary name. Dropped, it is removed.
pub(super) struct Staged {
    temporary: TempPath,
    path: PathBuf,
}

impl UnnamedFile {
    /// The file, and a handle to write it through.
    pub(super) fn create(path: PathBuf, permissions: Option<Permissions>) -> io::Result<(Self, File)> {
        let directory = directory_of(&path);
        let file = linkable::create(directory).or_else(|_| tempfile::tempfile_in(directory))?;
        let writer = file.try_clone()?;
        Ok((Self { file, path, permissions }, writer))
    }

    /// Does all that can run out of space.
    pub(super) fn stage(mut self) -> io::Result<Staged> {
        self.pass_permissions_to(&self.file);
        let temporary = match self.make_beside(|name| linkable::link(&self.file, name)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                let mut copy = self.make_beside(|name| File::create_new(name))?;
                self.pass_permissions_to(copy.as_file());
                self.file.rewind()?;
                io::copy(&mut self.file, copy.as_file_mut())?;
                // Network file systems, which take this path, may report a full disk no sooner.
                copy.as_file().sync_data()?;
                copy.into_temp_path()
            }
        };
        Ok(Staged { temporary, path: self.path })
    }

    fn make_beside<T>(&self, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
        tempfile::Builder::new().prefix(".ninefold-").suffix(".tmp").make_in(directory_of(&self.path), make)
    }

    fn pass_permissions_to(&self, file: &File) {
        if let Some(permissions) = &self.permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions.clone());
        }
    }
}

impl Staged {
    /// Replaces any earlier file in one step.
    pub(super) fn publish(self) -> io::Result<()> {
        self.temporary.persist(self.path).map_err(|failure| failure.error)
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` with links and relative steps resolved, even if the file is yet to be made.
pub(super) fn resolved(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    path.canonicalize().unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(directory_of(link).join(fs::read_link(link).ok()?));
        // A link to a pipe that has no name leads nowhere, and must be opened as it is.
        let links = if path.exists() { 1 } else { MAX_LINKS };
        let end = std::iter::successors(Some(path.to_owned()), follow).take(links).last().unwrap_or_default();
        let in_real_directory = || Some(directory_of(&end).canonicalize().ok()?.join(end.file_name()?));
        in_real_directory().unwrap_or(end)
    })
}

/// Nameless files that can be given a name without being copied.
#[cfg(target_os = "linux")]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub(super) fn create(directory: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(open(directory, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let directory = tempfile::tempdir().unwrap();
        let (mut file, name) = NamedTempFile::new_in(&directory).unwrap().into_parts();
        drop(name);
        file.write_all(b"whole").unwrap();
        let path = directory.path().join("report.json");
        UnnamedFile { file, path: path.clone(), permissions: None }.stage().unwrap().publish().unwrap();
        assert_eq!(fs::read(path).unwrap(), b"whole");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
}
