//! Keeps a run from writing over its own inputs and outputs.

use std::path::Path;

use same_file::Handle;

use super::destination::Destination;
use crate::error::{Error, ErrorKind};
use crate::input::Input;

/// Checks that no output would overwrite an input or another output, through links too. Standard output always counts
/// as an output, since a shell may have sent it to a file.
///
/// # Errors
///
/// Two of them are the same file.
pub fn check_apart(inputs: &[Input], outputs: &[&Destination]) -> Result<(), Error> {
    let refuse = |cause: String| Err(ErrorKind::Request.because(cause));
    let paths: Vec<_> = outputs.iter().map(|output| output.real_path()).collect();
    let twice = |path: &Path| format!("two outputs would be written to {}", path.display());
    if let Some((_, path)) = paths.iter().enumerate().find(|&(place, path)| paths[..place].contains(path)) {
        return refuse(path.as_deref().map_or("only one output can go to standard output".into(), twice));
    }
    let mut written = Vec::from_iter(redirected(Handle::stdout()).map(|file| (file, None)));
    for path in paths.iter().flatten() {
        let Some(file) = ordinary_file(path) else { continue };
        if written.iter().any(|(other, _)| *other == file) {
            return refuse(twice(path));
        }
        written.push((file, Some(path)));
    }
    for input in inputs {
        let read = match input {
            Input::File(path) => ordinary_file(path),
            Input::Stdin => redirected(Handle::stdin()),
            Input::Bytes(..) => None,
        };
        if let Some((_, path)) = written.iter().find(|(file, _)| Some(file) == read.as_ref()) {
            let output = path.map_or("standard output".into(), |path| path.display().to_string());
            return refuse(format!("{output} is an input too ({input}): choose another name for the output"));
        }
    }
    Ok(())
}

/// A file's identity, which its links share. Pipes get none, since opening one would disturb it.
fn ordinary_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The ordinary file that the shell put behind a standard stream.
fn redirected(stream: std::io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
